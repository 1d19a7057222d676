package file

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"quorate/internal/base/limits"
	"quorate/internal/policy"
	"quorate/internal/workflow"
)

func (p place) step(steps outline, index int) workflow.Step {
	n := steps[index].source
	var strayGuard bool
	if n.get("gate") == nil {
		p.strayGuard = &strayGuard
	}
	p.atGate = isGate(n)
	p.keys(n, stepKeys)
	b := stepBuilder{steps: steps, index: index,
		ID:             steps[index].id,
		Name:           steps[index].name,
		Prompt:         p.prompt(n),
		AgentID:        p.id(n, "agent_profile_id"),
		WIPLimit:       p.number(n, "wip_limit", limits.MaxWIPLimit),
		MaxRounds:      p.maxRounds(n),
		OverdueSeconds: p.duration(n, "overdue_after").Seconds(),
		TurnTimeout:    p.duration(n, "turn_timeout"),
		RequiresSignal: p.flag(n, requiresSignal, false),
		Gate:           p.gate(steps, index),
		Seats:          p.in("participants").seats(p.list(n, "participants"))}
	b.events(p, n.get("events"))
	if strayGuard {
		disableMoves(&b.Step)
	}
	p.checkActionCounts(n, &b.Step)
	return b.Step
}

func (p place) maxRounds(step *node) int {
	rounds := p.number(step, "max_rounds", math.MaxInt32)
	if rounds == 0 && step.get("max_rounds").present() {
		return workflow.NoRoundLimit
	}
	return rounds
}

// prompt reads the prompt of a workflow or a step.
func (p place) prompt(owner *node) string {
	n, prompt := owner.get("prompt"), p.text(owner, "prompt")
	p.check(n, limits.CheckText("prompt", prompt))
	if count := strings.Count(prompt, workflow.TaskPrompt); count > maxTaskPrompts {
		p.fault(n, "prompt has %s %d times, past the limit of %d", workflow.TaskPrompt, count, maxTaskPrompts)
	}
	if strings.Contains(prompt, policy.WaitForQuorum+":") {
		p.warn(n, "the prompt holds what looks like a guard; check that events is not indented under it")
	}
	p.reviewTools(n, prompt)
	return prompt
}

func (p place) seats(items []*node) []workflow.TemplateSeat {
	var seats []workflow.TemplateSeat
	listed := map[workflow.TemplateSeat]bool{}
	for _, n := range items {
		if !p.keys(n, seatKeys) {
			continue
		}
		seat := workflow.TemplateSeat{
			Role:    p.role(cmp.Or(n.get("role"), n), p.word(n, "role"), seatedRoles),
			AgentID: p.id(n, "agent_profile_id"),
			UserID:  p.id(n, "user_id"),
		}
		if (seat.AgentID == "") == (seat.UserID == "") {
			p.fault(n, "a participant needs exactly one of agent_profile_id and user_id")
		} else if listed[seat] {
			p.fault(n, "%s is listed twice as %s, but has one vote; name someone else, or remove one", quote(seat.Holder().ID), seat.Role)
		}
		listed[seat] = true
		seat.DecisionRequired = p.flag(n, "decision_required", seat.Role.Decides())
		if seat.DecisionRequired && seat.Role.Seated() && !seat.Role.Decides() {
			p.fault(n.get("decision_required"), "a %s has no vote; make the role reviewer or approver, or remove decision_required", seat.Role)
		}
		seats = append(seats, seat)
	}
	return seats
}

func (p place) checkActionCounts(n *node, step *workflow.Step) {
	limit := func(what string, count int) {
		if count > maxActions {
			p.fault(n, "there are %d %s, past the limit of %d a step", count, what, maxActions)
		}
	}
	limit("moves", len(step.Moves))
	limit("actions that cast a seat", len(step.Casts))
	limit("actions that queue runs", len(step.Wakes)+len(step.TurnWakes))
}

// checkParticipantCount keeps those whom a workflow names within what one task can hold.
func (p place) checkParticipantCount(n *node, w *workflow.Workflow) {
	named := map[policy.Participant]bool{}
	for i := range w.Steps {
		step := &w.Steps[i]
		for _, seat := range step.Seats {
			named[seat.Holder()] = true
		}
		for member := range w.Gating(step.ID).Everyone.Named() {
			named[member.Participant] = true
		}
		for _, wake := range slices.Concat(step.Wakes, step.TurnWakes) {
			if wake.AgentID != "" {
				named[policy.Agent(wake.AgentID)] = true
			}
		}
	}
	if len(named) > limits.MaxParticipants {
		p.fault(n, "the workflow names %d agents and people, past the limit of %d a workflow", len(named), limits.MaxParticipants)
	}
}
