package file

import (
	"regexp"
	"slices"
	"strings"
)

// This file holds what Kandev's exports say and Quorate does not carry out.
// Ignoring any of it leaves a task where it is, or changes only how an agent is run, so none of it can pass a gate.

const (
	exportType     = "kandev_workflow"
	agentProfile   = "agent_profile"
	requiresSignal = "auto_advance_requires_signal"
	onExit         = "on_exit"

	commandDecides = "the worker's command decides how an agent is run"
)

var kandevStepKeys = []key{
	ignores(agentProfile, nil, "the task's runner takes this turn too, so an author may review its own work; to have another agent judge it, make the step a gate"),
	ignores("allow_manual_move", (*node).off, "people can move a task to any step that does not lie past a gate"),
	ignores("auto_archive_after_hours", (*node).set, "Quorate archives nothing"),
	ignores("cancel_triggers_turn_complete", (*node).set, "a turn that is cancelled leaves the task where it is"),
	ignores("complete_task_on_enter", nil, "a task ends at a last step that no move leaves"),
	ignores("pull_from_step_position", (*node).present, "tasks stay at that step until they are moved, and then queue for wip_limit"),
	ignores("profile_session_start_policy", otherThan("reuse"), commandDecides),
	ignores("profile_session_end_policy", otherThan("complete"), commandDecides),
	ignores("session_target", (*node).set, "the task's runner takes the turn"),
}

var kandevTriggers = []key{
	ignores("on_turn_start", nil, "Quorate has no chat, so move the task by hand instead"),
	ignores(onExit, nil, "put its actions under the next step's on_enter"),
	ignores("on_comment", nil, "Quorate has no comments"),
	ignores("on_blocker_resolved", nil, "Quorate has no links between tasks"),
	ignores("on_children_completed", nil, "Quorate has no links between tasks"),
	ignores("on_approval_resolved", nil, "only a gate acts on verdicts"),
	ignores("on_heartbeat", nil, "Quorate wakes no agent on a schedule"),
	ignores("on_budget_alert", nil, "Quorate has no budgets"),
	ignores("on_agent_error", nil, "a task whose run fails stays where it is, and asks for attention"),
}

const planMode = `plan mode ("enable_plan_mode", "disable_plan_mode")`

// kandevActions gives what is lost with each action.
var kandevActions = map[string]string{
	"enable_plan_mode":    planMode,
	"disable_plan_mode":   planMode,
	"set_session_mode":    `the action "set_session_mode"`,
	"reset_agent_context": `the action "reset_agent_context"`,
}

func otherThan(usual string) func(*node) bool {
	return func(n *node) bool { return n.set() && n.word() != usual }
}

// reviewKandevSettings names the losses that depend on more than one key.
func (p place) reviewKandevSettings(flow *node, steps outline) {
	usual := profileName(flow)
	var usualIsUsed bool
	for i, s := range steps {
		at := p.in("step " + quote(s.id))
		switch own := profileName(s.source); {
		case s.source.get("agent_profile_id").present():
		case own == "" || own == usual:
			usualIsUsed = true
		default:
			at.lose(s.source.get(agentProfile), "the step's agent_profile "+own, stepKeys.find(agentProfile).help)
		}
		// Kandev heeds the key only at the last step.
		completes := s.source.get("complete_task_on_enter")
		if i == len(steps)-1 && completes.set() && s.source.get("events").get(onTurnComplete).holds(isMove) {
			at.lose(completes, quote(completes.key), stepKeys.find(completes.key).help)
		}
	}
	if usual != "" && usualIsUsed {
		p.lose(flow.get(agentProfile), "the workflow's agent_profile "+usual, workflowKeys.find(agentProfile).help)
	}
}

func isMove(n *node) bool { return n.key == "type" && slices.Contains(moveTypes, n.word()) }

// profileName words the agent_profile of a workflow or a step, or gives "" for none.
func profileName(owner *node) string {
	profile := owner.get(agentProfile)
	if !profile.set() {
		return ""
	}
	parts := []string{profile.text}
	for _, key := range []string{"agent_name", "model", "mode"} {
		if part := profile.get(key); part.set() {
			parts = append(parts, part.text)
		}
	}
	return quote(strings.TrimSpace(strings.Join(parts, " ")))
}

var kandevTool = regexp.MustCompile(`\b\w+_kandev\b`)

// reviewTools names the tools that a prompt asks for, and that an agent will not find.
func (p place) reviewTools(n *node, prompt string) {
	for _, tool := range kandevTool.FindAllString(prompt, maxListed) {
		switch {
		case strings.HasSuffix(tool, "record_step_decision_kandev"):
		case strings.HasSuffix(tool, "step_complete_kandev"):
			p.lose(n, `the prompt's call for "step_complete_kandev"`, "write hand_off, which is the signal here")
		default:
			p.lose(n, "the prompt's call for Kandev's own tools", "agents will not find tools named *_kandev here, so reword the prompt")
		}
	}
}
