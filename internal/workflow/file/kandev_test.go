package file_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAnExportWarnsOnceForEachThingThatIsLost(t *testing.T) {
	result := parse(t, read(t, "testdata/board.yaml"))

	flow := result.Workflows[0]
	assert.Equal(t, "Follow CONTRIBUTING.md.", flow.Prompt)
	assert.True(t, flow.Step("review").RequiresSignal)
	assert.False(t, flow.Step("build").RequiresSignal)

	want := []string{
		`line 7: the workflow's agent_profile "Builder large" is ignored;`,
		`line 27: step "build": "cancel_triggers_turn_complete" is ignored, here and on line 39;`,
		`line 30: step "build", on_enter: plan mode ("enable_plan_mode", "disable_plan_mode") is ignored, here and on line 31;`,
		`line 37: step "review": the prompt's call for "step_complete_kandev" is ignored; write hand_off`,
		`line 40: step "review": the step's agent_profile "Critic" is ignored; the task's runner takes this turn too, so an author may review`,
		`line 43: step "review", events: the trigger "on_turn_start" is ignored, here and on line 50;`,
	}
	require.Len(t, result.Warnings, len(want))
	for i, start := range want {
		assert.Contains(t, result.Warnings[i], start)
	}
}

func TestOneWarningServesEveryStepOfEveryWorkflow(t *testing.T) {
	steps := numbered("\n  {id: s#, auto_archive_after_hours: 24}", 10)
	warnings := parse(t, "workflows: [{id: a, steps: ["+steps+"]}, {id: b, steps: ["+steps+"]}]").Warnings
	require.Len(t, warnings, 1)
	assert.Contains(t, warnings[0], "here and on lines 3, 4, 5, 6, 7, 8, 9, 10 and 11 more")
}

func TestASettingIsNamedOnlyIfItsValueIsLost(t *testing.T) {
	for key, c := range map[string]struct{ harmless, lost string }{
		"allow_manual_move":             {"true", "false"},
		"auto_archive_after_hours":      {"0", "24"},
		"cancel_triggers_turn_complete": {"false", "true"},
		"pull_from_step_position":       {"null", "0"},
		"profile_session_start_policy":  {"reuse", "new"},
		"profile_session_end_policy":    {"complete", "park"},
		"session_target":                {"{}", "{kind: initial}"},
		"agent_profile":                 {`{agent_name: ""}`, "{agent_name: Critic}"},
		"from_a_later_kandev":           {"false", "true"},
	} {
		assert.Empty(t, parse(t, withStep(key+": "+c.harmless)).Warnings, key)
		if warnings := parse(t, withStep(key+": "+c.lost)).Warnings; assert.Len(t, warnings, 1, key) {
			assert.Contains(t, warnings[0], key)
		}
	}

	const last = "id: w\nsteps: [{id: a}, {id: b, complete_task_on_enter: true"
	assert.Empty(t, parse(t, last+"}]").Warnings)
	assert.Len(t, parse(t, last+", events: {on_turn_complete: [{type: move_to_previous}]}}]").Warnings, 1)
	assert.Empty(t, parse(t, withStep("prompt: Call record_step_decision_kandev.")).Warnings)
	assert.Len(t, parse(t, withStep("prompt: Call get_task_plan_kandev and create_task_plan_kandev.")).Warnings, 1)
}

func TestWhatCouldBeASafeguardIsRefused(t *testing.T) {
	const (
		atGate   = "is at a gate"
		anywhere = "reads like a safeguard"
		moves    = "on_turn_complete: [{type: move_to_next, config: {wait_for_quorum: $G}}]"
	)
	for _, c := range []struct{ text, cause string }{
		{withStep("require_human: true, events: {" + moves + "}"), atGate},
		{withStep("vier_augen: true, events: {" + moves + "}"), atGate},
		{withStep("bots: false, events: {" + moves + "}"), atGate},
		{withStep("events: {on_push: [{type: move_to_previous}], " + moves + "}"), atGate},
		{withStep("events: {on_enter: [{type: run_tests}], " + moves + "}"), atGate},
		{withStep("events: {on_exit: [{type: run_tests}], " + moves + "}"), atGate},
		{withStep("events: {on_enter: [{type: ensure_participant_seat, config: {role: reviewer, count: 2}}], " + moves + "}"), atGate},
		{withStep("events: {on_comment: [{type: clear_decisions}], " + moves + "}"), "approvals would stand"},
		{withMove("type: clear_decisions}, {type: move_to_next, config: {wait_for_quorum: $G}"), "approvals would stand"},
		{withStep("require_human: true"), anywhere},
		{withStep("requireHuman: yes"), anywhere},
		{withStep("min-approvals: 2"), anywhere},
		{withStep("allow_self_review: false"), anywhere},
		{withStep("allowed_users: [ada]"), anywhere},
		{withStep("settings: {protected: true}"), anywhere},
		{withStep("") + "humans_only: true", anywhere},
		{"require_human: true\nworkflows: [{id: w, steps: [{id: a}]}]", anywhere},
		{withMove("type: wait_for_ci}, {type: move_to_next"), anywhere},
		{onEnter("{type: switch_workflow}"), anywhere},
		{withStep("auto_advance_require_signal: true"), `did you mean "auto_advance_requires_signal"?`},
		{withStep("events: {auto_advance_requires_signal: true}"), "it belongs in a step"},
		{withStep("") + "auto_advance_requires_signal: true", "it belongs in a step"},
		{withStep("<<: {auto_advance_requires_signal: true}, auto_advance_requires_signal: null"), "true or false"},
	} {
		assert.Contains(t, mustRefuse(t, c.text, true).Message, c.cause, c.text)
	}

	assert.Empty(t, parse(t, withStep("require_human: false")).Warnings)
	assert.Len(t, parse(t, withStep("allow_drafts: true, checklist_url: x, notes: Requires review")).Warnings, 3)
}

func TestPromptsMayBeDefinedForLaterUse(t *testing.T) {
	flow := parse(t, "id: w\nprompts: {build: &build Build it}\nsteps: [{id: a, prompt: *build}]").Workflows[0]
	assert.Empty(t, flow.Prompt)
	assert.Equal(t, "Build it", flow.Steps[0].Prompt)
}
