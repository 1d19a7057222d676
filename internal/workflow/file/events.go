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
	eventKeys  = vocabulary{read: []string{onEnter, onTurnComplete}}
	actionKeys = vocabulary{read: []string{"type", "config"}}
	moveTypes  = []string{moveToNext, moveToPrevious, moveToStep}
	allTypes   = append(slices.Clip(moveTypes), autoStartAgent, queueRun, queueRunForEach, ensureSeat, clearDecisions)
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
		if slices.Contains(eventKeys.read, trigger.key) {
			for _, action := range p.list(events, trigger.key) {
				b.action(p.in(trigger.key), trigger.key, action)
			}
		} else if at := p.in("events"); !at.refuseKey(trigger, eventKeys) {
			at.ignoreTrigger(trigger)
		}
	}
}

func (p place) ignoreTrigger(trigger *node) {
	name := "the trigger " + quote(trigger.key)
	if p.refuseGuard(trigger, name+", which Quorate does not act on,") || len(trigger.children) == 0 {
		return
	}
	var types []string
	for _, action := range trigger.children {
		if kind := action.get("type"); kind != nil && len(types) < maxActions {
			types = append(types, quote(kind.text))
		}
	}
	p.warn(trigger, "Quorate does not act on %s, so its actions are ignored: %s", name, strings.Join(types, ", "))
}

func (b *stepBuilder) action(p place, trigger string, n *node) {
	kind := p.word(n, "type")
	switch {
	case n.kind != mapping:
		p.fault(n, "an action is a mapping such as {type: %s}, but this is %s", moveToNext, n.describe())
	case kind == "":
		p.keys(n, actionKeys)
		p.fault(n, "this action has no type; add one, or remove the dash if it is part of the action above")
	case trigger == onTurnComplete && slices.Contains(moveTypes, kind):
		b.move(p.in(kind), kind, n)
	case trigger == onEnter && kind == clearDecisions:
		// Every arrival starts a clean round, whether or not the file says so.
		p.in(kind).config(n)
	case trigger == onEnter && kind == ensureSeat:
		b.Casts = append(b.Casts, p.in(kind).cast(n))
	case kind == autoStartAgent, kind == queueRun, kind == queueRunForEach:
		b.wake(p.in(kind), trigger, kind, n)
	default:
		p.ignoreAction(kind, n)
	}
}

func (p place) ignoreAction(kind string, n *node) {
	mistyped := nearest(kind, allTypes...) != "" || strings.HasPrefix(kind, "move")
	if mistyped && !slices.Contains(allTypes, kind) {
		p.fault(n.get("type"), "unknown action %s; %s", quote(kind), advise(kind, allTypes...))
		return
	}
	p.mapping(n)
	if !p.refuseGuard(n, "the action "+quote(kind)+", which Quorate does not carry out here,") {
		p.warn(n, "Quorate does not carry out the action %s here, so it is ignored", quote(kind))
	}
}

// config checks an action that is not a move, and returns its config, which may be nil.
func (p place) config(action *node, keys ...string) *node {
	p.keys(action, actionKeys)
	config := action.get("config")
	if !config.absent() {
		p.keys(config, vocabulary{read: keys})
	}
	return config
}

func (p place) cast(n *node) workflow.Cast {
	config := p.config(n, "role", "allow_self_review")
	return workflow.Cast{
		Role:            p.role(cmp.Or(config.get("role"), n), p.word(config, "role"), decidingRoles),
		AllowSelfReview: p.flag(config, "allow_self_review", false),
	}
}

func (b *stepBuilder) wake(p place, trigger, kind string, n *node) {
	var config *node
	wake := workflow.Wake{Role: policy.Runner}
	switch kind {
	case autoStartAgent:
		config = p.config(n, "reason")
	case queueRunForEach:
		config = p.config(n, "role", "reason")
		wake.Role = p.role(cmp.Or(config.get("role"), n), p.word(config, "role"), seatedRoles)
	default:
		config = p.config(n, "target", "task_id", "reason")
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
		p.warn(n, "waking the runner whenever its turn ends would loop for ever, so this action is ignored")
	default:
		b.TurnWakes = append(b.TurnWakes, wake)
	}
}

// wakeTarget reads whom a queue_run wakes. That is nobody where only Kandev could tell.
func (p place) wakeTarget(config *node) workflow.Wake {
	if task := p.word(config, "task_id"); task != "" && task != "this" {
		p.warn(config.get("task_id"), "Quorate queues no run on another task, so this action is ignored")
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
		p.warn(n, "Quorate does not know the target %s, so this action is ignored", quote(target))
	}
	return workflow.Wake{}
}
