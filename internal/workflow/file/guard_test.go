package file_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/base/refusal"
	"quorate/internal/policy"
	"quorate/internal/workflow"
	"quorate/internal/workflow/file"
)

const soundGuard = "{role: reviewer, threshold: all_approve}"

// withStep puts these entries, in flow style, in the middle step of three, on line 4. $G is a sound guard.
func withStep(entries string) string {
	return "id: w\nsteps:\n- {id: work}\n- {id: review, " + strings.ReplaceAll(entries, "$G", soundGuard) + "}\n- {id: done}\n"
}

func withMove(entries string) string {
	return withStep("events: {on_turn_complete: [{" + entries + "}]}")
}

func withConfig(entries string) string {
	return withMove("type: move_to_step, config: {step_id: done, " + entries + "}")
}

func withThreshold(threshold string) string {
	return withConfig("wait_for_quorum: {role: reviewer, threshold: " + threshold + "}")
}

// unanimous is a reviewer who approves: all that a sound approval guard could ask for.
type unanimous struct{}

func (unanimous) SeatRows() ([]policy.Seat, error) {
	return []policy.Seat{{ID: "s", Role: policy.Reviewer, Holder: policy.Agent("ada"), DecisionRequired: true}}, nil
}

func (unanimous) Verdicts() ([]policy.Verdict, error) {
	return []policy.Verdict{{ID: "v", SeatID: "s", Role: policy.Reviewer, Decider: policy.Agent("ada"), Stance: policy.Approve}}, nil
}

func (unanimous) Barred(policy.Member) bool                        { return false }
func (unanimous) LockedOut(policy.Participant) bool                { return false }
func (unanimous) Holder(named policy.Member) (policy.Member, bool) { return named, true }

// requireStuck checks that a file is refused, and that force leaves its review step with no move that can fire.
func requireStuck(t *testing.T, text, advice string, reason policy.Reason) []workflow.Move {
	t.Helper()
	refused := mustRefuse(t, text, false)
	assert.Equal(t, refusal.Invalid, refused.Code)
	assert.Contains(t, refused.Message, `line 4: step "review"`)
	assert.Contains(t, refused.Message, advice)

	forced, err := file.Parse([]byte(text), true)
	require.NoError(t, err)
	assert.Contains(t, strings.Join(forced.Warnings, "\n"), advice)
	moves := forced.Workflows[0].Step("review").Moves
	require.NotEmpty(t, moves)
	for _, move := range moves {
		require.NotNil(t, move.Guard)
		outcomes := policy.Round{StepID: "review", Seats: unanimous{}, Verdicts: unanimous{}, Participants: unanimous{}}.Evaluate(move.Guard.Requirement())
		assert.Equal(t, reason, outcomes[0].Reason)
	}
	return moves
}

func TestAFaultyGuardIsRefusedOrNeverFires(t *testing.T) {
	const next = "{type: move_to_next}"
	for name, c := range map[string]struct{ text, advice string }{
		"misspelt key":        {withConfig("wait_for_qourum: $G"), `did you mean "wait_for_quorum"?`},
		"camel case key":      {withConfig("waitForQuorum: $G"), `did you mean "wait_for_quorum"?`},
		"unrelated key":       {withConfig("needs: $G"), `unknown key "needs"`},
		"misspelt config":     {withMove("type: move_to_next, conifg: {wait_for_quorum: $G}"), `did you mean "config"?`},
		"config as a list":    {withMove("type: move_to_next, config: [{wait_for_quorum: $G}]"), "this is a list"},
		"beside config":       {withMove("type: move_to_next, wait_for_quorum: $G"), "out of place"},
		"if beside config":    {withMove("type: move_to_next, if: {wait_for_quorum: $G}"), "out of place"},
		"fields dedented":     {withConfig("wait_for_quorum: , role: reviewer, threshold: all_approve"), "check the indentation"},
		"null":                {withConfig("wait_for_quorum: null"), "wait_for_quorum is empty"},
		"false":               {withConfig("wait_for_quorum: false"), `wait_for_quorum is "false"`},
		"empty":               {withConfig("wait_for_quorum: {}"), "role is missing"},
		"empty if":            {withConfig("if: {}"), "if holds no guard"},
		"null if":             {withConfig("if: null"), "if holds no guard"},
		"if as text":          {withConfig("if: approved"), "if holds no guard"},
		"if as a list":        {withConfig("if: [{wait_for_quorum: $G}]"), "this is a list"},
		"other variant":       {withConfig("if: {wait_for_ci: {}}"), `"wait_for_ci"`},
		"second condition":    {withConfig("if: {wait_for_quorum: $G, label: x}"), `unknown key "label"`},
		"both spellings":      {withConfig("wait_for_quorum: $G, if: {wait_for_quorum: $G}"), "keep one"},
		"duplicate config":    {withMove("type: move_to_next, config: {}, config: {wait_for_quorum: $G}"), "given twice"},
		"duplicate threshold": {withThreshold("all_approve, threshold: all_decide"), "given twice"},
		"unknown guard field": {withThreshold("all_approve, min: 2"), `unknown key "min"`},
		"no role":             {withConfig("wait_for_quorum: {threshold: all_approve}"), "role is missing"},
		"misspelt role":       {withConfig("wait_for_quorum: {role: reviewers, threshold: all_approve}"), `did you mean "reviewer"?`},
		"role with no vote":   {withConfig("wait_for_quorum: {role: watcher, threshold: all_approve}"), "reviewer, approver"},
		"misspelt approval":   {withConfig("require_approval: true"), `did you mean "requires_approval"?`},
		"approval not a flag": {withConfig("requires_approval: ture"), "true or false"},
		"approval left empty": {withConfig("requires_approval: null"), "true or false"},
		"missing target":      {withMove("type: move_to_step, config: {step_id: dnoe, wait_for_quorum: $G}"), `did you mean "done"?`},
		"no target":           {withMove("type: move_to_step, config: {wait_for_quorum: $G}"), "add step_id"},
		"missing position":    {withMove("type: move_to_step, config: {step_position: 7, wait_for_quorum: $G}"), "[0 1 2]"},
		"two targets":         {withConfig("step_position: 0, wait_for_quorum: $G"), "keep one"},
		"on the step":         {withStep("wait_for_quorum: $G, events: {on_turn_complete: [" + next + "]}"), "out of place"},
		"on events":           {withStep("events: {on_turn_complete: [" + next + "], wait_for_quorum: $G}"), "out of place"},
		"in an unknown field": {withStep("panel: $G, events: {on_turn_complete: [" + next + "]}"), "holds a guard"},
		"as an action":        {withStep("events: {on_turn_complete: [{type: wait_for_quorum}, " + next + "]}"), "holds a guard"},
		"on a wake":           {withStep("events: {on_enter: [{type: auto_start_agent, config: {if: {wait_for_quorum: $G}}}]}"), "out of place"},
		"on entry":            {withStep("events: {on_enter: [{type: move_to_next, config: {wait_for_quorum: $G}}]}"), "holds a guard"},
		"on a host trigger":   {withStep("events: {on_comment: [{type: move_to_next, config: {wait_for_quorum: $G}}]}"), "holds a guard"},
		"on a host action":    {withMove("type: switch_workflow, config: {wait_for_quorum: $G}"), "holds a guard"},
	} {
		t.Run(name, func(t *testing.T) { requireStuck(t, c.text, c.advice, policy.GuardVariantUnrecognized) })
	}
}

// AC-41, AC-53: a forced threshold is kept, and reported as unrecognized.
func TestAFaultyThresholdIsRefusedOrKeptAsWritten(t *testing.T) {
	// Cut short without a mark, this one would read as n_approve:1.
	long := "n_approve:" + strings.Repeat("0", 117) + "1 or so"
	for written, c := range map[string]struct{ advice, kept string }{
		"All_Aprove":           {`did you mean "all_approve"?`, "All_Aprove"},
		"unanimous":            {"use one of all_approve", "unanimous"},
		"null":                 {"threshold is missing", ""},
		"n_approve":            {"n_approve:2", "n_approve"},
		"n_approve:0":          {"n_approve:2", "n_approve:0"},
		"n_approve:-1":         {"n_approve:2", "n_approve:-1"},
		"n_approve:two":        {"n_approve:2", "n_approve:two"},
		"n_approve:1 0":        {"n_approve:2", "n_approve:1 0"},
		"n_approve:4294967297": {"n_approve:2", "n_approve:4294967297"},
		"{n_approve: 2}":       {"n_approve:2", ""},
		long:                   {"n_approve:2", long[:127] + "…"},
	} {
		t.Run(written, func(t *testing.T) {
			moves := requireStuck(t, withThreshold(written), c.advice, policy.ThresholdUnrecognized)
			assert.EqualValues(t, c.kept, moves[0].Guard.Threshold)
		})
	}
}

func TestAGuardedMoveWithNowhereToGoNeverFires(t *testing.T) {
	text := strings.TrimSuffix(withMove("type: move_to_next, config: {wait_for_quorum: $G}"), "- {id: done}\n")
	requireStuck(t, text, "no step on that side", policy.GuardVariantUnrecognized)
}

func TestAForcedStrayGuardStopsTheGuardedMovesToo(t *testing.T) {
	text := withStep("events: {on_turn_complete: [{type: move_to_next, config: {wait_for_quorum: $G}}]}, wait_for_quorum: {role: approver, threshold: all_approve}")
	requireStuck(t, text, "out of place", policy.GuardVariantUnrecognized)
}

func TestSlipsInAGuardNeverLeaveItsMoveUnguarded(t *testing.T) {
	const head = "id: w\nsteps:\n  - id: done\n  - id: review\n"
	spellings := []string{`
    events:
      on_turn_complete:
        - type: move_to_step
          config:
            step_id: done
            wait_for_quorum:
              role: reviewer
              threshold: all_approve`, `
    events:
      on_turn_complete:
        - type: move_to_previous
          config:
            if:
              wait_for_quorum: {role: reviewer, threshold: all_approve}`}

	random := rand.New(rand.NewPCG(1, 2))
	accepted := 0
	for range 5000 {
		text := spellings[random.IntN(len(spellings))]
		for range 1 + random.IntN(2) {
			text = slip(random, text)
		}
		for _, force := range []bool{false, true} {
			result, err := file.Parse([]byte(head+text), force)
			if err != nil {
				continue
			}
			accepted++
			for _, step := range result.Workflows[0].Steps {
				for _, move := range step.Moves {
					require.NotNil(t, move.Guard, "force=%t:%s", force, text)
				}
			}
			require.True(t, result.Workflows[0].Step("review").IsGate(), "force=%t:%s", force, text)
		}
	}
	assert.Greater(t, accepted, 1000, "too few files were accepted for the test to mean much")
}

var keyPattern = regexp.MustCompile(`(\w+):`)

// slip mistypes or renames one key, or shifts a run of lines sideways.
func slip(random *rand.Rand, text string) string {
	if random.IntN(3) == 0 {
		lines := strings.Split(text, "\n")
		from := random.IntN(len(lines))
		by := 2 * (random.IntN(8) - 6)
		for i, to := from, from+random.IntN(len(lines)-from); i <= to; i++ {
			bare := strings.TrimLeft(lines[i], " ")
			lines[i] = strings.Repeat(" ", max(0, len(lines[i])-len(bare)+by)) + bare
		}
		return strings.Join(lines, "\n")
	}
	keys := keyPattern.FindAllStringSubmatchIndex(text, -1)
	span := keys[random.IntN(len(keys))]
	key := text[span[2]:span[3]]
	at, letter := random.IntN(len(key)), 'a'+rune(random.IntN(26))
	slips := []string{
		key[:at] + key[at+1:],
		fmt.Sprintf("%s%c%s", key[:at], letter, key[at:]),
		fmt.Sprintf("%s%c%s", key[:at], letter, key[at+1:]),
		strings.ToUpper(key),
		strings.ReplaceAll(key, "_", "-"),
		[]string{"when", "needs", "config", "type", "color", "step_id", "requires_approval"}[random.IntN(7)],
	}
	return text[:span[2]] + slips[random.IntN(len(slips))] + text[span[3]:]
}
