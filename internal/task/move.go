package task

import (
	"cmp"
	"slices"
	"strings"

	"quorate/internal/api"
	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/identity"
	"quorate/internal/policy"
	"quorate/internal/workflow"
)

// Cause says what moved a task.
type Cause string

// The causes of a move.
const (
	ByQuorum   Cause = "quorum"
	ByTurn     Cause = "turn"
	ByHand     Cause = "manual"
	ByOverride Cause = "override"
)

// Move sends the task to a step at a person's word.
func (c *Change) Move(in api.ManualMove) error {
	if err := c.requireStep("move it"); err != nil {
		return err
	}
	if err := cmp.Or(c.checkStep(in.StepID), limits.CheckText("reason", in.Reason)); err != nil || in.StepID == c.StepID {
		return err
	}
	if err := c.mayPlace(c.caller, in.StepID); err != nil {
		return err
	}
	move := Event{To: in.StepID, Cause: ByHand, Reason: in.Reason}
	if c.Workflow.SkipsGate(c.StepID, in.StepID) {
		if strings.TrimSpace(in.Reason) == "" {
			return refusal.Invalid.Errorf("a move from %q to %q overrides a gate; give a reason", c.StepID, in.StepID)
		}
		move.Cause = ByOverride
	}
	return c.moveTo(move, false)
}

// PossibleMoves returns the moves that Move would allow a caller.
func (t Task) PossibleMoves(caller identity.Caller) []api.PossibleMove {
	moves := []api.PossibleMove{}
	for _, id := range t.Workflow.StepIDs() {
		if id != t.StepID && t.mayPlace(caller, id) == nil {
			moves = append(moves, api.PossibleMove{StepID: id, Override: t.Workflow.SkipsGate(t.StepID, id)})
		}
	}
	return moves
}

func (t Task) checkStep(stepID string) error {
	if t.Workflow.Step(stepID) != nil {
		return nil
	}
	return refusal.Invalid.Errorf("workflow %q has no step %.128q; its steps are %.1000s", t.WorkflowID, stepID, strings.Join(t.Workflow.StepIDs(), ", "))
}

// moveTo ends this round and starts the next. If it fails, it has changed nothing.
func (c *Change) moveTo(move Event, vetoed bool) error {
	if move.To == c.StepID {
		return nil
	}
	step := c.Workflow.Step(move.To)
	candidates, err := c.candidatesOnArrival(step)
	if err != nil {
		return err
	}

	switch backward := c.Workflow.Position(move.To) < c.Workflow.Position(c.StepID); {
	case vetoed, backward && c.Step.IsGate():
		c.FeedbackRound = c.Round
	case step.IsGate():
		c.FeedbackRound = 0
	}
	// A large panel's runs end here and are queued again, each with a line in the trail.
	c.Entry.Events = slices.Grow(c.Entry.Events, len(c.Runs)+len(c.Rows)+2)
	c.closeRound()
	move.Action, move.From = TaskMoved, c.StepID
	c.log(move)
	c.arrive(step, candidates)
	return nil
}

// arrive starts a round at a step.
func (c *Change) arrive(step *workflow.Step, candidates candidates) {
	c.Step, c.StepID = step, step.ID
	c.Round++
	c.RoundStartedAt, c.Unsettled, c.Place = c.now, false, Place{}
	c.countVisit()
	c.OnHold = c.pastMaxRounds()
	c.noteAuthor()
	if step.WIPLimit > 0 {
		c.joinQueue()
		return
	}
	c.enter(candidates)
}

func (c *Change) countVisit() {
	at := slices.IndexFunc(c.Visits, func(v Visit) bool { return v.StepID == c.StepID })
	if at < 0 {
		at, c.Visits = len(c.Visits), append(c.Visits, Visit{StepID: c.StepID})
	}
	c.Visits[at].Count++
	c.Visits[at].LastRound = c.Round
}

func (t Task) pastMaxRounds() bool {
	return t.Step.MaxRounds > 0 && slices.ContainsFunc(t.Visits, func(v Visit) bool { return v.StepID == t.StepID && v.Count > t.Step.MaxRounds })
}

// liftHold queues the runs that max_rounds held back, unless they still wait for admission.
func (c *Change) liftHold() {
	c.OnHold, c.dirty = false, true
	if !c.Queued() {
		c.wake(c.Step.Wakes)
	}
}

// enter carries out the step's entry actions.
func (c *Change) enter(candidates candidates) {
	for _, cast := range c.Step.Casts {
		c.cast(cast, candidates[cast.Role])
	}
	for _, role := range []policy.Role{policy.Reviewer, policy.Approver} {
		if c.Step.Heeds(role) {
			for _, seat := range c.slate(c.Step, role) {
				c.ensureSession(seat.Holder)
			}
		}
	}
	if !c.OnHold {
		c.wake(c.Step.Wakes)
	}
}
