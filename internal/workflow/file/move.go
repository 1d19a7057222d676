package file

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"quorate/internal/policy"
	"quorate/internal/workflow"
)

func (b *stepBuilder) move(p place, kind string, n *node) {
	var broken bool
	strict := p.forceable(&broken)
	strict.keys(n, moveKeys)
	config := n.get("config")
	if config.present() {
		strict.keys(config, configKeys[kind])
	}
	move := workflow.Move{Guard: strict.guard(config), RequiresApproval: strict.flag(config, "requires_approval", false)}

	// Force excuses a missing target only where a guard was meant.
	if move.Guard != nil || broken {
		p = strict
	}
	if kind == moveToStep {
		move.To = p.namedStep(b.steps, n)
	} else if move.To = b.neighbour(kind); move.To == "" {
		if p.broken == nil {
			p.lose(n, "the action "+quote(kind), "there is no step on that side")
			return
		}
		p.fault(n, "there is no step on that side; add one, or use %s", moveToStep)
	}
	if move.To == b.ID {
		p.warn(n, "a move to the step that the task is on does nothing")
	}
	if broken {
		disable(&move)
	}
	b.Moves = append(b.Moves, move)
}

func (b *stepBuilder) neighbour(kind string) string {
	at := b.index + 1
	if kind == moveToPrevious {
		at = b.index - 1
	}
	if at < 0 || at >= len(b.steps) {
		return ""
	}
	return b.steps[at].id
}

// namedStep returns the id of the step that a move_to_step names, even if there is no such step.
func (p place) namedStep(steps outline, action *node) string {
	config := action.get("config")
	id, position := p.id(config, "step_id"), config.get("step_position")
	if position.absent() {
		if id == "" {
			p.fault(action, "the target is missing; add step_id to config")
		} else if steps.withID(id) == nil {
			p.fault(config.get("step_id"), "there is no step %s; %s", quote(id), p.adviseStep(steps, id))
		}
		return id
	}
	target := steps.atPosition(p.number(config, "step_position", math.MaxInt32))
	if target == nil {
		p.fault(position, "no step has the position %s; %s", position.describe(), steps.positions())
		return id
	}
	if id != "" && id != target.id {
		p.fault(position, "step_id names %s, but step_position names %s; keep one", quote(id), quote(target.id))
	}
	return target.id
}

func (p place) adviseStep(steps outline, id string) string {
	if !p.full() {
		ids := make([]string, len(steps))
		for i := range steps {
			ids[i] = steps[i].id
		}
		if meant := nearest(id, ids...); meant != "" {
			return "did you mean " + quote(meant) + "?"
		}
	}
	return "add it, or give the id of a step of this workflow"
}

func (o outline) positions() string {
	positions := make([]int, len(o))
	for i := range o {
		positions[i] = o[i].position
	}
	return "the positions are " + shorten(fmt.Sprint(positions), 100)
}

// faultyVariant marks a guard that was stored by force. No variant but policy.WaitForQuorum ever fires.
const faultyVariant = "faulty"

func disable(move *workflow.Move) {
	move.Guard = cmp.Or(move.Guard, &policy.Guard{})
	move.Guard.Variant = faultyVariant
}

// disableMoves answers for a guard that was found outside any move. It may have been meant for
// any move of the step, so only a rejection can take a task away, and the step shows as stuck.
func disableMoves(step *workflow.Step) {
	if !slices.ContainsFunc(step.Moves, func(m workflow.Move) bool { return !m.OnVeto() }) {
		step.Moves = append(step.Moves, workflow.Move{})
	}
	for i := range step.Moves {
		if !step.Moves[i].OnVeto() {
			disable(&step.Moves[i])
		}
	}
}
