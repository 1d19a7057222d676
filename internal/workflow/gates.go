package workflow

import (
	"slices"
	"sync"
)

// Gating is how a step stands to its workflow's gates.
type Gating struct {
	// BehindGate means that a task should reach the step only by passing a gate.
	BehindGate bool
	// ApprovalsLeadHere means that a task can come here from an approval, with no gate between.
	ApprovalsLeadHere bool
	// End means that a task which comes here has an outcome.
	End bool
}

// gating is worked out once, since a version never changes and every command asks.
type gating struct {
	once      sync.Once
	firstGate *Step
	steps     map[string]Gating
}

// Gating returns how a step stands to the gates.
func (w *Workflow) Gating(stepID string) Gating { return w.analyzed().steps[stepID] }

// FirstGate returns the gate at which new work is first judged, or nil if the workflow has none.
func (w *Workflow) FirstGate() *Step { return w.analyzed().firstGate }

// SkipsGate reports whether a move by hand, between two steps of the workflow, goes forward over a gate.
func (w *Workflow) SkipsGate(from, to string) bool {
	return w.NextGate(from, to) != nil || w.Gating(to).BehindGate && (!w.Gating(from).BehindGate || w.onlyByApproval(from, to))
}

// NextGate returns the first gate that is listed from one step up to, and not including, another.
func (w *Workflow) NextGate(from, before string) *Step {
	for at := w.Position(from); at < w.Position(before); at++ {
		if w.Steps[at].IsGate() {
			return &w.Steps[at]
		}
	}
	return nil
}

// ReachedUnapproved reports whether a task at the step may yet be judged there, or may have come by way of a rejection alone.
func (w *Workflow) ReachedUnapproved(stepID string) bool {
	rejectedTo := func(m Move) bool { return m.To == stepID && m.OnVeto() }
	return w.Step(stepID).IsGate() || slices.ContainsFunc(w.Steps, func(s Step) bool { return slices.ContainsFunc(s.Moves, rejectedTo) })
}

func (w *Workflow) analyzed() *gating {
	w.gating.once.Do(func() {
		w.gating.steps = make(map[string]Gating, len(w.Steps))
		if w.gating.firstGate = w.findFirstGate(); w.gating.firstGate != nil {
			w.analyzeGates(w.gating.firstGate)
		} else if last := len(w.Steps) - 1; last >= 0 {
			w.gating.steps[w.Steps[last].ID] = Gating{ApprovalsLeadHere: true, End: len(w.Steps[last].Moves) == 0}
		}
	})
	return &w.gating
}

// findFirstGate prefers the gate that the start leads to, then one that no approval leads to.
func (w *Workflow) findFirstGate() *Step {
	fromStart := w.reach([]string{w.StartStepID}, func(from *Step, _ Move) bool { return !from.IsGate() })
	afterApproval := w.reach(w.approvalTargets(), outsideGates)
	for _, fits := range []func(id string) bool{
		func(id string) bool { return fromStart[id] },
		func(id string) bool { return !afterApproval[id] },
		func(string) bool { return true },
	} {
		if at := slices.IndexFunc(w.Steps, func(s Step) bool { return s.IsGate() && fits(s.ID) }); at >= 0 {
			return &w.Steps[at]
		}
	}
	return nil
}

// analyzeGates goes by the order of the steps, except that a file cannot expose what lies past a gate by listing it early.
func (w *Workflow) analyzeGates(first *Step) {
	entrances := []string{w.StartStepID, first.ID}
	open, reachable := w.reach(entrances, needsNoApproval), w.reach(entrances, anyMove)
	approved, afterApproval := w.reach(w.approvalTargets(), outsideGates), w.reach(w.approvalTargets(), anyMove)

	for at := range w.Steps {
		step, later := &w.Steps[at], w.Steps[at+1:]
		rests := len(step.Moves) == 0
		gateFollows := slices.ContainsFunc(later, func(s Step) bool { return s.IsGate() })
		// A later gate that can be reached only by hand, and that leads elsewhere, is still to be passed.
		gateAwaits := slices.ContainsFunc(later, func(s Step) bool {
			return s.IsGate() && !reachable[s.ID] && !w.reach(s.approvalTargets(), outsideGates)[step.ID]
		})
		end := rests && (!gateFollows || approved[step.ID] && !gateAwaits)
		entrance := step.ID == first.ID || step.ID == w.StartStepID && !end
		w.gating.steps[step.ID] = Gating{
			BehindGate:        !entrance && (end || w.NextGate(w.Steps[0].ID, step.ID) != nil || afterApproval[step.ID] && !open[step.ID]),
			ApprovalsLeadHere: approved[step.ID],
			End:               end,
		}
	}
}

func (w *Workflow) approvalTargets() (ids []string) {
	for i := range w.Steps {
		ids = append(ids, w.Steps[i].approvalTargets()...)
	}
	return ids
}

func (s *Step) approvalTargets() (ids []string) {
	for _, move := range s.Moves {
		if !needsNoApproval(s, move) {
			ids = append(ids, move.To)
		}
	}
	return ids
}

// onlyByApproval reports whether there is a way from one step to another, and every way needs a gate's consent.
func (w *Workflow) onlyByApproval(from, to string) bool {
	return !w.reach([]string{from}, needsNoApproval)[to] && w.reach([]string{from}, anyMove)[to]
}

func anyMove(*Step, Move) bool             { return true }
func outsideGates(from *Step, _ Move) bool { return !from.IsGate() }
func needsNoApproval(_ *Step, m Move) bool { return m.Guard == nil || m.OnVeto() }

// reach returns some steps, and those that the allowed moves lead to from them.
func (w *Workflow) reach(from []string, allowed func(*Step, Move) bool) map[string]bool {
	reached := map[string]bool{}
	for pending := slices.Clone(from); len(pending) > 0; pending = pending[1:] {
		step := w.Step(pending[0])
		if step == nil || reached[step.ID] {
			continue
		}
		reached[step.ID] = true
		for _, move := range step.Moves {
			if allowed(step, move) {
				pending = append(pending, move.To)
			}
		}
	}
	return reached
}
