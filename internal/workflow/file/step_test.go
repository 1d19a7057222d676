package file_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/base/refusal"
	"quorate/internal/policy"
	"quorate/internal/workflow"
)

func onEnter(actions string) string { return withStep("events: {on_enter: [" + actions + "]}") }

var everySettingOfAStep = withStep(`name: Review, prompt: "Judge {{task_prompt}}", agent_profile_id: coder,
  wip_limit: 2, max_rounds: 3, overdue_after: 1.5d30m, color: red, auto_advance_requires_signal: true,
  participants: [
    {role: reviewer, agent_profile_id: ada}, {role: approver, user_id: ada},
    {role: reviewer, agent_profile_id: bob, decision_required: false}, {role: watcher, user_id: cy}],
  events: {
    on_enter: [
      {type: clear_decisions},
      {type: ensure_participant_seat, config: {role: approver, allow_self_review: true}},
      {type: queue_run, config: {target: primary, reason: go}},
      {type: queue_run, config: {target: "agent_profile_id:Linter"}}],
    on_turn_complete: [
      {type: queue_run, config: {target: "participant_role:watcher"}},
      {type: move_to_next, config: {requires_approval: true}},
      {type: move_to_previous, config: {wait_for_quorum: {role: approver, threshold: any_reject}}}]}`)

func TestEverySettingOfAStep(t *testing.T) {
	result := parse(t, everySettingOfAStep)

	assert.Empty(t, result.Warnings)
	assert.Equal(t, "work", result.Workflows[0].StartStepID)
	assert.Equal(t, workflow.Step{
		ID: "review", Name: "Review", Prompt: "Judge {{task_prompt}}", AgentID: "coder",
		WIPLimit: 2, MaxRounds: 3, OverdueSeconds: 36.5 * 3600, RequiresSignal: true,
		Seats: []workflow.TemplateSeat{
			{Role: policy.Reviewer, AgentID: "ada", DecisionRequired: true},
			{Role: policy.Approver, UserID: "ada", DecisionRequired: true},
			{Role: policy.Reviewer, AgentID: "bob"},
			{Role: policy.Watcher, UserID: "cy"},
		},
		Casts:     []workflow.Cast{{Role: policy.Approver, AllowSelfReview: true}},
		Wakes:     []workflow.Wake{{Role: policy.Runner, Reason: "go"}, {AgentID: "Linter"}},
		TurnWakes: []workflow.Wake{{Role: policy.Watcher}},
		Moves:     []workflow.Move{{To: "done", RequiresApproval: true}, {To: "work", Guard: guard(policy.Approver, policy.AnyReject)}},
	}, result.Workflows[0].Steps[1])
}

func TestOnlyAnExplicitZeroLiftsTheLimitOnRounds(t *testing.T) {
	for setting, want := range map[string]int{"name: a": 0, "max_rounds: null": 0, "max_rounds: 0": workflow.NoRoundLimit, "max_rounds: 4": 4} {
		assert.Equal(t, want, parse(t, withStep(setting)).Workflows[0].Step("review").MaxRounds, setting)
	}
}

func TestFaultsThatForceDoesNotExcuse(t *testing.T) {
	const merged = "id: w\nx-move: &move {type: move_to_next, config: {wait_for_quorum: " + soundGuard + "}}\nsteps:\n"
	for _, c := range []struct{ text, advice string }{
		{"# nothing\n", "the file is empty"},
		{"- id: w", "this is a list"},
		{"id: w\nsteps:\n\t- id: a", "line 3: the file is not valid YAML: found character that cannot start any token; indent with spaces"},
		{"id: w\nthreshold: n_approve: 2", "quote text that holds a colon"},
		{"{\n// Ours\n\"id\": \"w\"}", "line 2: the file is not valid JSON"},
		{"```yaml\nid: w\n```", "remove the ``` lines"},
		{"id:\u00a0w\nsteps: []", "no-break spaces"},
		{withStep(`name: "\e[32mReview"`), `"\x1b[32mReview" holds a line break, a tab or a control character`},
		{"id: caf\xe9", "save it as UTF-8"},
		{withStep("prompt: {{task_prompt}}"), "quote text that starts with {"},
		{withStep("") + "---\n" + withStep(""), "line 6: a second YAML document"},
		{"id: w", "there are 0 steps"},
		{"id: w\nsteps: [a]", "a step is a mapping"},
		{"id: a/b\nsteps: [{id: a}]", "cannot be used as an id"},
		{"id: w\nsteps: [{name: '!!'}]", "add an id"},
		{"id: w\nsteps: [{name: Code Review}, {name: code_review}]", `has the id "code-review" too`},
		{"id: w\nsteps: [{id: caf\u00e9}, {id: cafe\u0301}]", "too; give each its own id"},
		{"id: w\nsteps: [{id: a, position: 1}, {id: b, position: 1}]", "has the position 1 too"},
		{"id: w\nsteps: [{id: a, position: 1}, {id: b}]", "every step or to none"},
		{"id: w\nsteps: [{id: a, is_start_step: true}, {id: b, is_start_step: true}]", "mark only one"},
		{"workflows: [{name: A, steps: [{id: a}]}, {name: a, steps: [{id: a}]}]", `has the id "a" too`},
		{"type: other\nworkflows: [{name: A, steps: [{id: a}]}]", "kandev_workflow"},
		{withStep("") + "participants: []", "it belongs in a step"},
		{withStep("") + "wait_for_quorum: " + soundGuard, "out of place"},
		{withStep("events: {}, events: {}"), `"events" is given twice`},
		{withStep("event: {}"), `did you mean "events"?`},
		{withStep("on_turn_complete: []"), "it belongs under a step's events"},
		{withStep("events: {on_turn_completed: []}"), `did you mean "on_turn_complete"?`},
		{withStep("events: {on_turn_complete: {type: move_to_next}}"), "must be a list"},
		{withStep("events: {participants: []}"), "it belongs in a step"},
		{withStep("particpants: []"), `did you mean "participants"?`},
		{withStep("reviewers: [ada]"), "under participants"},
		{withStep("panel: [{role: reviewer, user_id: ada}]"), "holds a seat"},
		{withStep("participants: [{role: reviewer, user_id: a, decision_require: true}]"), `did you mean "decision_required"?`},
		{withStep("participants: [{role: watcher, user_id: a, decision_required: true}]"), "a watcher has no vote"},
		{withStep("participants: [{role: reviewer}]"), "exactly one of"},
		{withStep("participants: [{role: reviewer, user_id: a, agent_profile_id: b}]"), "exactly one of"},
		{withStep("participants: [{role: reviewer, user_id: a}, {role: reviewer, user_id: a}]"), "listed twice"},
		{withStep("overdue_after: 30"), "has no unit"},
		{withStep("overdue_after: -1h"), "length of time"},
		{withStep("overdue_after: 2 weeks"), "length of time"},
		{withStep("wip_limit: 1.5"), "whole number"},
		{withMove("type: move_to_stpe"), `did you mean "move_to_step"?`},
		{withMove("type: move_forward"), "use one of move_to_next"},
		{withMove("type: move_to_step, config: {step_id: gone}"), `there is no step "gone"`},
		{withMove("type: move_to_next}, {wait_for_quorum: $G"), "remove the dash"},
		{onEnter("auto_start_agent"), "an action is a mapping"},
		{onEnter("{type: ensure_participant_seat, config: {role: watcher}}"), "reviewer, approver"},
		{onEnter("{type: queue_run_for_each_participant}"), "role is missing"},
		{onEnter("{type: queue_run, config: {target: reviewer}}"), "participant_role:ROLE"},
		{merged + "- {id: a, events: {on_turn_complete: [{<<: *move, config: {}}]}}\n- {id: b}", "drops its guard"},
		{merged + "- {id: a, events: {on_turn_complete: [{<<: [{config: {}}, *move]}]}}\n- {id: b}", "drops its guard"},
		{merged + "- {id: a, <<: {}, <<: {}}", "<< is given twice"},
	} {
		t.Run(c.advice, func(t *testing.T) {
			refused := mustRefuse(t, c.text, true)
			assert.Equal(t, refusal.Invalid, refused.Code)
			assert.Contains(t, refused.Message, c.advice)
		})
	}
}

func TestWhatIsIgnoredIsNamed(t *testing.T) {
	for _, c := range []struct{ text, warning string }{
		{withStep("") + "owner: ops", `unknown key "owner"`},
		{withStep("pull_from_step_position: 0"), `"pull_from_step_position" is ignored`},
		{withStep("events: {on_exit: [{type: disable_plan_mode}]}"), `"disable_plan_mode") is ignored`},
		{onEnter("{type: move_to_next}"), `the action "move_to_next" is ignored`},
		{onEnter("{type: queue_run, config: {target: workspace.ceo_agent}}"), "does not know the target"},
		{onEnter("{type: queue_run, config: {task_id: parent}}"), "another task"},
		{withMove("type: auto_start_agent"), "would loop"},
		{"id: w\nsteps: [{id: review, events: {on_turn_complete: [{type: move_to_next}]}}]", "no step on that side"},
	} {
		t.Run(c.warning, func(t *testing.T) {
			result := parse(t, c.text)
			require.Len(t, result.Warnings, 1)
			assert.Contains(t, result.Warnings[0], c.warning)
			assert.Equal(t, &workflow.Step{ID: "review", Name: "review"}, result.Workflows[0].Step("review"))
		})
	}
}

func TestWarningsAboutWhatAStepWillDo(t *testing.T) {
	for _, c := range []struct{ text, warning string }{
		{withConfig("wait_for_quorum: $G"), "wakes nobody"},
		{withStep("prompt: 'Review it. events: wait_for_quorum: $G'"), "looks like a guard"},
		{withMove("type: move_to_next}, {type: move_to_next, config: {wait_for_quorum: $G}"), `the move to "done" has no guard`},
		{withMove("type: move_to_step, config: {step_id: review}"), "does nothing"},
		{withStep("<<: {participants: [{role: reviewer, user_id: a}]}, participants: []"), "replaces the merged list"},
	} {
		assert.Contains(t, strings.Join(parse(t, c.text).Warnings, "\n"), c.warning)
	}
}

func TestARefusalListsFaultsByLineAndIsBounded(t *testing.T) {
	refused := mustRefuse(t, "id: w\nsteps:\n- id: a\n  participants:\n"+strings.Repeat("  - {role: reviewer}\n", 150), false)

	require.Len(t, refused.Problems, 100)
	assert.Equal(t, refusal.Problem{Line: 6, Message: `step "a", participants: a participant needs exactly one of agent_profile_id and user_id`}, refused.Problems[1])
	assert.Regexp(t, `^line 5: .* \| line 6: .* \| line 7: .* \| and 147 more$`, refused.Message)
}
