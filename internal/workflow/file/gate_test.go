package file_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/policy"
	"quorate/internal/workflow"
	"quorate/internal/workflow/file"
)

const everyKeyOfAGate = `id: pull-request
steps:
  - id: work
  - id: review
    gate:
      pass: done
      reject: work
      remind_after: 4h
      require:
        - {name: Agents, agents: [security, style]}
        - name: Backend
          groups: [backend]
          count: 2
          unless: {only_paths: ["docs/**"]}
          escalate: {after: 1d, groups: [leads]}
        - {name: Legal, groups: [legal], count: 1, when: {paths: ["licenses/**"], labels: [legal]}}
        - name: Release
          any_of:
            - {name: CTO, people: [cto]}
            - all_of:
                - {groups: [leads], count: 2}
                - {role: reviewer, count: majority}
  - id: done
`

const ana = "require: [{people: [ana]}]"

func withGate(entries string) string { return withStep("gate: {" + entries + "}") }

func withRequirement(entries string) string {
	return withGate("require: [{people: [cy]}, {" + entries + "}]")
}

func withSteps(steps ...string) string {
	return "id: w\nsteps:\n- " + strings.ReplaceAll(strings.Join(steps, "\n- "), "$R", ana)
}

func TestEveryKeyOfAGate(t *testing.T) {
	result := parse(t, everyKeyOfAGate)

	assert.Empty(t, result.Warnings)
	leads := policy.Panel{Groups: []string{"leads"}}
	assert.Equal(t, &workflow.Gate{Pass: "done", Reject: "work", RemindAfter: 4 * time.Hour, Require: []policy.Requirement{
		{Name: "Agents", Panel: policy.Panel{Agents: []string{"security", "style"}}, Threshold: policy.AllApprove},
		{
			Name: "Backend", Panel: policy.Panel{Groups: []string{"backend"}}, Threshold: policy.AtLeast(2),
			UnlessOnlyPaths: []string{"docs/**"}, Escalation: &policy.Escalation{After: 24 * time.Hour, Panel: leads},
		},
		{
			Name: "Legal", Panel: policy.Panel{Groups: []string{"legal"}}, Threshold: policy.AtLeast(1),
			When: policy.Condition{Paths: []string{"licenses/**"}, Labels: []string{"legal"}},
		},
		{Name: "Release", AnyOf: []policy.Requirement{
			{Name: "CTO", Panel: policy.Panel{People: []string{"cto"}}, Threshold: policy.AllApprove},
			{Name: "leads, reviewers", AllOf: []policy.Requirement{
				{Name: "leads", Panel: leads, Threshold: policy.AtLeast(2)},
				{Name: "reviewers", Panel: policy.Panel{Roles: []policy.Role{policy.Reviewer}}, Threshold: policy.MajorityApprove},
			}},
		}},
	}}, result.Workflows[0].Step("review").Gate)

	gate := parse(t, withGate("allow_self_review: true, pass_if_none_apply: true, require: [{people: [a], when: {labels: [x]}}]")).Workflows[0].Steps[1].Gate
	assert.True(t, gate.AllowSelfReview && gate.PassIfNoneApply)
}

// routes words each step as its id, then "works" if it wakes the runner, then where it leads.
func routes(w *workflow.Workflow) (lines []string) {
	for _, step := range w.Steps {
		line := step.ID
		if len(step.Wakes) > 0 && step.Wakes[0].Role == policy.Runner {
			line += " works"
		}
		for _, exit := range w.Gating(step.ID).Exits {
			line += " >" + exit.To
		}
		lines = append(lines, line)
	}
	return lines
}

func TestWhereAGateAndTheStepsAroundItLead(t *testing.T) {
	for want, steps := range map[string][]string{
		"backlog, work works >a, a >b >work, b >done >work, done": {"id: backlog", "id: work", "{id: a, gate: {$R}}", "{id: b, gate: {$R}}", "id: done"},
		"plan works >build, build works >test, test works >a, a >done >plan, done": {
			"id: plan", "id: build", "id: test", "{id: a, gate: {reject: plan, $R}}", "id: done",
		},
		"work works >a, a >deploy >work, deploy works >b, b >done >deploy, done": {"id: work", "{id: a, gate: {$R}}", "id: deploy", "{id: b, gate: {$R}}", "id: done"},
		"inbox, a >done >inbox, done":                                            {"{id: inbox, events: {}}", "{id: a, gate: {$R}}", "id: done"},
		"a >done >declined, done, declined":                                      {"{id: a, gate: {reject: declined, $R}}", "id: done", "id: declined"},
	} {
		result := parse(t, withSteps(steps...))
		assert.Empty(t, result.Warnings)
		assert.Equal(t, want, strings.Join(routes(result.Workflows[0]), ", "))
	}

	appeal := parse(t, withSteps("id: work", "{id: a, gate: {reject: appeal, $R}}", "id: done", "{id: appeal, gate: {pass: done, reject: declined, $R}}", "id: declined"))
	assert.Equal(t, []string{"work works >a", "a >done >appeal", "done", "appeal >done >declined", "declined"}, routes(appeal.Workflows[0]))
	require.Len(t, appeal.Warnings, 1)
	assert.Contains(t, appeal.Warnings[0], "by another gate, without passing this one")
}

func TestASlipInAGateIsRefusedEvenByForce(t *testing.T) {
	const next = "events: {on_turn_complete: [{type: move_to_next}]}"
	for _, c := range []struct{ text, advice string }{
		{withStep("gate: null"), "gate is empty"},
		{withStep("gate: [{people: [ana]}]"), "gate is a list"},
		{withStep("gates: {" + ana + "}"), `did you mean "gate"?`},
		{withStep(ana), "it belongs under a step's gate"},
		{withStep("gate: {" + ana + "}, count: 2"), "it belongs in a requirement"},
		{withStep("gate: {" + ana + "}, require_human: true"), "is at a gate"},
		{withStep("gate: {" + ana + "}, wait_for_quorum: $G"), "out of place"},
		{withStep("gate: {" + ana + "}, gate: {" + ana + "}"), "given twice"},
		{withStep("gate: {" + ana + "}, " + next), "has no moves of its own"},
		{withStep("gate: {" + ana + "}, participants: [{role: approver, user_id: bo}]"), "add {role: approver} under require"},
		{withStep("events: {gate: {" + ana + "}}"), "it belongs in a step"},
		{withStep(`prompt: "Review it.\ngate:\n  require: []"`), "holds a gate"},
		{withGate(""), "require is missing"},
		{withGate("require: []"), "require is empty"},
		{withGate("requires: [{people: [ana]}]"), `did you mean "require"?`},
		{withGate("require: [ana]"), "a requirement is a mapping"},
		{withGate("require: {people: [ana]}"), "start each entry with a dash"},
		{withGate(ana + ", " + ana), "given twice"},
		{withGate(ana + ", when: {labels: [x]}"), "it belongs in a requirement"},
		{withGate(ana + ", overdue_after: 1d"), "it belongs in the step"},
		{withGate(ana + ", remind_after: 4"), "has no unit"},
		{withGate("require: [{people: [ana], escalate: {after: 1M, people: [bo]}}]"), "months or minutes"},
		{withGate("require: [{people: [ana]}, {people: [bo], when: {labels: [risky\n      urgent]}}]"), "runs over several lines"},
		{withGate(ana + ", allow_self_review: maybe"), "true or false"},
		{withGate("<<: {" + ana + "}, require: [{people: [bo]}]"), "drops its requirements"},
		{withGate("require: [{people: [a], when: {labels: [x]}}, {any_of: [{people: [b], unless: {only_paths: [a]}}], name: B or not}]"), "pass_if_none_apply"},

		{withRequirement("name: Nobody"), "nobody is named"},
		{withRequirement("users: [ana]"), `did you mean "people"?`},
		{withRequirement("people: []"), "people is empty"},
		{withRequirement("people: ana"), `as in ["ana"]`},
		{withRequirement("people: ['ana, bo']"), "its own entry"},
		{withRequirement("people: [ana, null]"), "an entry of people is empty"},
		{withRequirement("people: [ana, Ana], count: 2"), `lists "Ana" twice`},
		{withRequirement("groups: [acme/backend], count: 1"), "cannot be used as an id"},
		{withRequirement("groups: [backend]"), "a group needs a number"},
		{withRequirement("groups: [backend], count: majority"), "a group needs a number"},
		{withRequirement("people: [ana], count: 0"), "would need nobody"},
		{withRequirement("people: [ana], count: -1"), "would need nobody"},
		{withRequirement("people: [ana], agents: [bot], count: 3"), "those named number 2"},
		{withRequirement("people: [ana, bo], count: 1.5"), "a number, majority or all"},
		{withRequirement("people: [ana, bo], count: [1]"), "single value"},
		{withRequirement("people: [ana], count: null"), "count is empty"},
		{withRequirement("people: [ana, bo], count: 2, count: 1"), "given twice"},
		{withRequirement("role: watcher"), "reviewer, approver"},
		{withRequirement("name: CY, people: [ana]"), `is called "CY" too`},
		{withRequirement("codeowners: false"), "would need nobody"},
		{withRequirement("codeowners: true, count: 2"), "count cannot stand beside codeowners"},
		{withRequirement("any_of: []"), "any_of is empty"},
		{withRequirement("any_of: [{people: [a]}, {people: [b]}], count: 2"), "count cannot stand beside any_of"},
		{withRequirement("any_of: [{people: [a]}], all_of: [{people: [b]}]"), "all_of cannot stand beside any_of"},
		{withRequirement("people: [ana], when: {}"), "when is empty"},
		{withRequirement("people: [ana], when: auth/**"), "expected keys and values"},
		{withRequirement("people: [ana], when: {path: [auth/**]}"), `did you mean "paths"?`},
		{withRequirement("people: [ana], when: {paths: [], labels: [x]}"), "paths is empty"},
		{withRequirement("people: [ana], when: {labels: ['area/*']}"), "labels are matched whole"},
		{withRequirement("people: [ana], paths: [auth/**]"), "it belongs under when"},
		{withRequirement("people: [ana], unless: {paths: [docs/**]}"), `did you mean "only_paths"?`},
		{withRequirement("people: [ana], unless: {labels: [trivial]}"), "the keys here are only_paths"},
		{withRequirement("people: [ana], unless: {only_paths: ['**/*']}"), "would always be skipped"},
		{withRequirement("people: [ana], escalate: {groups: [leads]}"), "after is missing"},
		{withRequirement("people: [ana], escalate: {after: 1d}"), "nobody is named"},
		{withRequirement("people: [ana], escalate: {after: 0s, people: [bo]}"), "length of time"},
		{withRequirement("people: [ana], escalate: {after: 1d, people: [bo], count: 1}"), "it belongs in a requirement"},

		{withGate(ana + ", pass: dnoe"), `did you mean "done"?`},
		{withGate(ana + ", pass: review"), "the gate's own step"},
		{withGate(ana + ", reject: review"), "the gate's own step"},
		{withGate(ana + ", reject: ''"), "reject is empty"},
		{withGate(ana + ", reject: done"), `both lead to "done"`},
		{withGate(ana + ", pass: work, reject: done"), "go round for ever"},
		{withSteps("id: work", "{id: review, gate: {pass: done, $R}}", "{id: b, gate: {$R}}", "id: done"), `goes over the gate "b"`},
		{withSteps("id: work", "{id: review, gate: {$R}}"), "no step to pass to"},
		{withSteps("{id: a, gate: {reject: z, $R}}", "{id: review, gate: {$R}}", "id: done", "id: z"), "no step to reject to"},
		{withSteps("id: work", "{id: review, gate: {$R}}", "{id: b, gate: {pass: review, $R}}", "id: done"), "go round for ever"},
		{withSteps("id: work", "{id: review, gate: {pass: done, reject: fix, $R}}", "{id: fix, "+next+"}", "id: done"), `from "fix" to "done" unjudged`},
		{withSteps("id: work", "{id: review, gate: {pass: done, reject: fix, $R}}", "id: fix", "id: done"), "list it before the gate"},
		{withSteps("id: work", "{id: review, gate: {reject: done, $R}}", "{id: deploy, "+next+"}", "id: done"), "unjudged"},
	} {
		t.Run(c.advice, func(t *testing.T) {
			refused := mustRefuse(t, c.text, true)
			assert.Contains(t, refused.Message, "line 4: ")
			assert.Contains(t, refused.Message, c.advice)
		})
	}
}

func whenPath(pattern string) string {
	return withRequirement(fmt.Sprintf("people: [ana], when: {paths: [%q]}", pattern))
}

func TestAPatternThatWouldMissWhatWasMeantIsRefused(t *testing.T) {
	for advice, patterns := range map[string][]string{
		"not a valid glob":     {"auth/[a", "{a,b/**"},
		"cannot be negated":    {"!docs/**"},
		"regular expression":   {"^auth/", "auth/.*", `.*\.go`, "(auth|crypto)/**"},
		"has a backslash":      {`auth\**`, `src\auth\login.go`},
		"can match no path":    {"/auth/**", "./auth/**", "../auth/**", "src//auth/**"},
		"ends with /":          {"auth/"},
		"within a name":        {"auth**", "src/**.go"},
		"a name in brackets":   {"app/[id]/**", "app/[...slug].tsx"},
		"has a comma":          {"auth/**,crypto/**"},
		"stray space or quote": {"{auth, crypto}/**", "auth/*.go crypto/*.go", "“auth/*.go”"},
		"cannot be seen":       {"auth\u200b/**"},
		`write "**/*.sql"`:     {"*.sql"},
	} {
		for _, pattern := range patterns {
			assert.Contains(t, mustRefuse(t, whenPath(pattern), true).Message, advice, pattern)
		}
	}
}

func TestPatternsMatchWhatTheySay(t *testing.T) {
	for pattern, path := range map[string]string{
		"**":                 "a/b",
		"auth/**":            "auth/a/b.go",
		"auth":               "auth/login.go",
		"**/migrations":      "db/migrations/1.sql",
		".github":            ".github/ci.yml",
		"Makefile":           "Makefile",
		"go.{mod,sum}":       "go.sum",
		"{auth/**,keys/**}":  "keys/a",
		"**/*.[ch]":          "src/a.h",
		"**/.*":              "src/.env",
		`app/\[id\]/**`:      "app/[id]/page.tsx",
		"My Documents/*.txt": "My Documents/a.txt",
	} {
		requirement := parse(t, whenPath(pattern)).Workflows[0].Steps[1].Gate.Require[1]
		assert.Equal(t, path, requirement.MatchPaths([]string{path})[0].Path, pattern)
	}
}

// A slip may leave a valid file only if that asks for no less: every requirement is still there, whole, and still needed.
func TestSlipsInAGateNeverLowerItsBar(t *testing.T) {
	want := parse(t, everyKeyOfAGate).Workflows[0].Step("review").Gate
	random := rand.New(rand.NewPCG(3, 4))
	var refused int
	for range 3000 {
		text := slip(random, everyKeyOfAGate)
		result, err := file.Parse([]byte(text), true)
		if err != nil {
			refused++
			continue
		}
		step := result.Workflows[0].Step("review")
		require.NotNil(t, step, text)
		if step.Gate == nil {
			require.Len(t, step.Moves, 1, text)
			require.NotEqual(t, policy.WaitForQuorum, step.Moves[0].Guard.Variant, "force leaves the step stuck")
			continue
		}
		require.Subset(t, step.Gate.Require, want.Require[:3], text)
		require.Equal(t, "Release", step.Gate.Require[3].Name, text)
	}
	assert.Greater(t, refused, 2000)
}
