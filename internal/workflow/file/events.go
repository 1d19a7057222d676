package file

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"quorate/internal/base/limits"
	"quorate/internal/policy"
	"quorate/internal/workflow"
)

// The triggers and actions that Quorate carries out.
const (
	onEnter        = "on_enter"
	onTurnComplete = "on_turn_complete"

	moveToNext      = "move_to_next"
	moveToPrevious  = "move_to_previous"
	moveToStep      = "move_to_step"
	autoStartAgent  = "auto_start_agent"
	queueRun        = "queue_run"
	queueRunForEach = "queue_run_for_each_participant"
	ensureSeat      = "ensure_participant_seat"
	clearDecisions  = "clear_decisions"
)

var (
	moveTypes = []string{moveToNext, moveToPrevious, moveToStep}
	allTypes  = append(slices.Clip(moveTypes), autoStartAgent, queueRun, queueRunForEach, ensureSeat, clearDecisions)
)

// stepBuilder adds actions to one step of an outline.
type stepBuilder struct {
	workflow.Step
	steps outline
	index int
}

func (b *stepBuilder) events(p place, events *node) {
	if events.absent() || !p.in("events").mapping(events) {
		return
	}
	for _, trigger := range events.children {
		switch known := eventKeys.find(trigger.key); {
		case known == nil:
			p.in("events").unknownKey(trigger, eventKeys)
		case known.ignored:
			p.in("events").ignoreTrigger(trigger, known.help)
		default:
			for _, action := range p.list(events, trigger.key) {
				b.action(p.in(trigger.key), trigger.key, action)
			}
		}
	}
}

func (p place) ignoreTrigger(trigger *node, instead string) {
	name := "the trigger " + quote(trigger.key)
	if p.refuseGuard(trigger, name+", which Quorate does not act on,") || !trigger.set() {
		return
	}
	for _, action := range p.entries(trigger) {
		switch kind := p.word(action, "type"); {
		case kind == clearDecisions && trigger.key == onExit:
			// The next arrival starts a clean round anyway.
		case kind != clearDecisions && slices.Contains(allTypes, kind):
			p.lose(trigger, name, instead)
		default:
			p.in(trigger.key).ignoreAction(kind, action)
		}
	}
}

func (b *stepBuilder) action(p place, trigger string, n *node) {
	kind := p.word(n, "type")
	switch {
	case n.kind != mapping:
		p.fault(n, "an action is a mapping such as {type: %s}, but this is %s", moveToNext, n.describe())
	case kind == "":
		p.keys(n, actionKeys)
		p.fault(n, "this action has no type; add one, or remove the dash if it is part of the action above")
	case b.Gate != nil && slices.Contains(moveTypes, kind):
		p.fault(n, "a step with a gate has no moves of its own; remove this one, and say where a task goes with pass and reject")
	case trigger == onTurnComplete && slices.Contains(moveTypes, kind):
		b.move(p.in(kind), kind, n)
	case trigger == onEnter && kind == clearDecisions:
		// Every arrival starts a clean round, whether or not the file says so.
		p.in(kind).config(n, kind)
	case trigger == onEnter && kind == ensureSeat:
		b.Casts = append(b.Casts, p.in(kind).cast(n))
	case kind == autoStartAgent, kind == queueRun, kind == queueRunForEach:
		b.wake(p.in(kind), trigger, kind, n)
	default:
		p.ignoreAction(kind, n)
	}
}

func (p place) ignoreAction(kind string, n *node) {
	name, known := "the action "+quote(kind), slices.Contains(allTypes, kind)
	switch {
	case !p.mapping(n):
	case !known && (nearest(kind, allTypes...) != "" || strings.HasPrefix(kind, "move")):
		p.fault(n.get("type"), "unknown action %s; %s", quote(kind), advise(kind, allTypes...))
	case p.refuseGuard(n, name+", which Quorate does not carry out here,"):
	case kandevActions[kind] != "":
		p.lose(n, kandevActions[kind], commandDecides)
	case kind == clearDecisions && p.atGate:
		p.fault(n, "Quorate clears verdicts only when a task arrives, so approvals would stand that this means to drop; remove it, or move the task back instead")
	case known:
		p.lose(n, name, "Quorate does not carry it out under this trigger")
	case !p.refuseSafeguard(n, "the unknown action "+quote(kind)):
		p.lose(n, "the unknown action "+quote(kind), "remove it, or make it a comment")
	}
}

// config checks an action that is not a move, and returns its config, which may be nil.
func (p place) config(action *node, kind string) *node {
	p.keys(action, actionKeys)
	config := action.get("config")
	if config.present() {
		p.keys(config, configKeys[kind])
	}
	return config
}

func (p place) cast(n *node) workflow.Cast {
	config := p.config(n, ensureSeat)
	return workflow.Cast{
		Role:            p.role(cmp.Or(config.get("role"), n), p.word(config, "role"), decidingRoles),
		AllowSelfReview: p.flag(config, "allow_self_review", false),
	}
}

func (b *stepBuilder) wake(p place, trigger, kind string, n *node) {
	config := p.config(n, kind)
	wake := workflow.Wake{Role: policy.Runner}
	switch kind {
	case queueRunForEach:
		wake.Role = p.role(cmp.Or(config.get("role"), n), p.word(config, "role"), seatedRoles)
	case queueRun:
		wake = p.wakeTarget(config)
	}
	reason := p.name(config, "reason")
	if utf8.RuneCountInString(reason) > maxReasonChars {
		p.fault(config.get("reason"), "reason is past the limit of %d characters; shorten it", maxReasonChars)
	}
	if wake == (workflow.Wake{}) {
		return
	}
	switch wake.Reason = reason; {
	case trigger == onEnter:
		b.Wakes = append(b.Wakes, wake)
	case wake.Role == policy.Runner:
		p.lose(n, "waking the runner when its turn ends", "that would loop for ever")
	default:
		b.TurnWakes = append(b.TurnWakes, wake)
	}
}

// wakeTarget reads whom a queue_run wakes. That is nobody where only Kandev could tell.
func (p place) wakeTarget(config *node) workflow.Wake {
	if task := p.word(config, "task_id"); task != "" && task != "this" {
		p.lose(config.get("task_id"), "a queue_run on another task", "Quorate has no links between tasks")
		return workflow.Wake{}
	}
	n, target := config.get("target"), p.name(config, "target")
	form, value, _ := strings.Cut(target, ":")
	form, value = strings.ToLower(strings.TrimSpace(form)), strings.TrimSpace(value)
	switch {
	case target == "", strings.EqualFold(target, "primary"):
		return workflow.Wake{Role: policy.Runner}
	case form == "participant_role":
		return workflow.Wake{Role: p.role(n, strings.ToLower(value), seatedRoles)}
	case form == "agent_profile_id":
		p.check(n, limits.CheckID("the target's agent id", value))
		return workflow.Wake{AgentID: value}
	case nearest(form, append([]string{"primary", "participant_role", "agent_profile_id"}, seatedRoles...)...) != "":
		p.fault(n, "unknown target %s; use primary, participant_role:ROLE or agent_profile_id:ID", quote(target))
	default:
		p.lose(n, "a queue_run for "+quote(target), "Quorate does not know the target, so name an agent, as in agent_profile_id:ID")
	}
	return workflow.Wake{}
}
