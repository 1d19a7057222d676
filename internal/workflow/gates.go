package workflow

import (
	"slices"
	"sync"
	"time"

	"quorate/internal/policy"
)

// Gating is what leads out of a step, and how the step stands to its workflow's gates.
type Gating struct {
	// Exits are in the order in which they are tried, and Guards are those of them that have a requirement.
	Exits, Guards  []Exit
	EscalatesAfter []time.Duration
	// Everyone is all whom the step's requirements could ask.
	Everyone policy.Panel
	// Codeowners means that they could ask the owners of the changed paths too.
	Codeowners bool
	// ClosedRoles are those whose panel the workflow picks: it lists more than it needs, so that one more would lower the bar.
	ClosedRoles []policy.Role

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
	steps     map[string]*Gating
}

// Gating returns a step's gating, which must not be changed. A step that the workflow lacks has an empty one.
func (w *Workflow) Gating(stepID string) *Gating {
	if gating := w.analyzed().steps[stepID]; gating != nil {
		return gating
	}
	return &Gating{}
}

// FirstGate returns the gate at which new work is first judged, or nil if the workflow has none.
func (w *Workflow) FirstGate() *Step { return w.analyzed().firstGate }

// AsksForOwners reports whether any gate has a requirement for code owners.
func (w *Workflow) AsksForOwners() bool {
	return slices.ContainsFunc(w.StepIDs(), func(id string) bool { return w.Gating(id).Codeowners })
}

// SkipsGate reports whether a move by hand, between two steps of the workflow, goes forward over a gate.
func (w *Workflow) SkipsGate(from, to string) bool {
	return w.NextGate(from, to) != nil || w.Gating(to).BehindGate && (!w.Gating(from).BehindGate || w.OnlyByApproval(from, to))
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

func (w *Workflow) analyzed() *gating {
	w.gating.once.Do(func() {
		w.gating.steps = make(map[string]*Gating, len(w.Steps))
		for i := range w.Steps {
			w.gating.steps[w.Steps[i].ID] = w.Steps[i].compile()
		}
		if w.gating.firstGate = w.findFirstGate(); w.gating.firstGate != nil {
			w.analyzeGates(w.gating.firstGate)
		} else if last := len(w.Steps) - 1; last >= 0 {
			gating := w.gating.steps[w.Steps[last].ID]
			gating.ApprovalsLeadHere, gating.End = true, len(gating.Exits) == 0
		}
	})
	return &w.gating
}

// findFirstGate prefers the gate that the start leads to, then one that no approval leads to.
func (w *Workflow) findFirstGate() *Step {
	fromStart := w.reach([]string{w.StartStepID}, func(from *Step, _ Exit) bool { return !from.IsGate() })
	afterApproval := w.reach(w.approvalTargets(w.Steps...), outsideGates)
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
	open, reachable := w.reach(entrances, needsNoApproval), w.reach(entrances, anyExit)
	approved, afterApproval := w.reach(w.approvalTargets(w.Steps...), outsideGates), w.reach(w.approvalTargets(w.Steps...), anyExit)
	passed := w.reach(w.passTargets(), outsideGates)

	for at := range w.Steps {
		step, later := &w.Steps[at], w.Steps[at+1:]
		gating := w.gating.steps[step.ID]
		gateFollows := slices.ContainsFunc(later, func(s Step) bool { return s.IsGate() })
		// A later gate that can be reached only by hand, and that leads elsewhere, is still to be passed.
		gateAwaits := slices.ContainsFunc(later, func(s Step) bool {
			return s.IsGate() && !reachable[s.ID] && !w.reach(w.approvalTargets(s), outsideGates)[step.ID]
		})
		gating.End = len(gating.Exits) == 0 && (!gateFollows || approved[step.ID] && !gateAwaits)
		entrance := step.ID == first.ID || step.ID == w.StartStepID && !gating.End
		gating.BehindGate = !entrance && (gating.End || w.NextGate(w.Steps[0].ID, step.ID) != nil || afterApproval[step.ID] && !open[step.ID])
		gating.ApprovalsLeadHere = passed[step.ID]
	}
}

// approvalTargets returns the steps to which an approval at one of these steps leads at once.
func (w *Workflow) approvalTargets(steps ...Step) (ids []string) {
	for i := range steps {
		for _, exit := range w.gating.steps[steps[i].ID].Exits {
			if exit.OnApproval() {
				ids = append(ids, exit.To)
			}
		}
	}
	return ids
}

// passTargets leaves out of approvalTargets the steps to which all_decide leads when a guard that is tried before it has not been met.
func (w *Workflow) passTargets() (ids []string) {
	for i := range w.Steps {
		triedApprovals := false
		for _, exit := range w.gating.steps[w.Steps[i].ID].Exits {
			if !exit.OnApproval() {
				continue
			}
			anyVerdict := exit.Requires.Threshold == policy.AllDecide
			if !anyVerdict || !triedApprovals {
				ids = append(ids, exit.To)
			}
			triedApprovals = triedApprovals || !anyVerdict
		}
	}
	return ids
}

// OnlyByApproval reports whether there is a way from one step to another, and every way needs a gate's consent.
func (w *Workflow) OnlyByApproval(from, to string) bool {
	return !w.reach([]string{from}, needsNoApproval)[to] && w.reach([]string{from}, anyExit)[to]
}

func anyExit(*Step, Exit) bool                { return true }
func outsideGates(from *Step, _ Exit) bool    { return !from.IsGate() }
func needsNoApproval(_ *Step, exit Exit) bool { return !exit.OnApproval() }

// Reach returns a step, and those that the allowed exits lead to from it.
func (w *Workflow) Reach(from string, allowed func(*Step, Exit) bool) map[string]bool {
	w.analyzed()
	return w.reach([]string{from}, allowed)
}

// reach returns some steps, and those that the allowed moves lead to from them.
func (w *Workflow) reach(from []string, allowed func(*Step, Exit) bool) map[string]bool {
	reached := map[string]bool{}
	for pending := slices.Clone(from); len(pending) > 0; pending = pending[1:] {
		step := w.Step(pending[0])
		if step == nil || reached[step.ID] {
			continue
		}
		reached[step.ID] = true
		for _, exit := range w.gating.steps[step.ID].Exits {
			if allowed(step, exit) {
				pending = append(pending, exit.To)
			}
		}
	}
	return reached
}
