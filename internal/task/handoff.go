package task

import (
	"slices"

	"quorate/internal/base/refusal"
	"quorate/internal/policy"
)

// HandOff is the runner's report that the work is ready. During a turn it is kept until the turn finishes, since the runner may
// yet fail or add to the work. Outside one it stands for a whole turn.
type HandOff struct{ Handoff Handoff }

func (h HandOff) apply(c *Change) error {
	runner := policy.Member{Participant: c.actor.Participant, Role: policy.Runner}
	run := c.Runs.Last(runner)
	switch err := h.check(c, run); {
	case err != nil:
		return err
	case run == nil || run.Status != Held:
		if run != nil {
			c.endRun(run, Finished, "")
		}
		return c.finishWork(h.Handoff, true)
	case !h.Handoff.IsZero():
		c.NewTexts.Handoff, run.HandoffVersion = &h.Handoff, c.Version
	}
	run.Signalled = true
	return nil
}

func (h HandOff) check(c *Change, last *Run) error {
	token := c.actor.Token
	switch err := h.Handoff.check(); {
	case !c.isRunner(c.actor.Participant):
		return refusal.Forbidden.Errorf("agent %q is not the runner of task %q, so it has no work to hand off; if you are reviewing, record a verdict", c.actor.ID, c.ID)
	case err != nil:
		return err
	case c.actor.hasRunToken() && (last == nil || last.ID != token.RunID || last.Status != Held && last.Status != Finished):
		return refusal.Conflict.Errorf("this token's run is not the runner's present turn: the task is in round %d at step %q; there is nothing to hand off", c.Round, c.StepID)
	case c.cancelledHere():
		return c.errEnded("no work is taken")
	case c.Queued() || c.OnHold:
		return refusal.Conflict.Errorf("task %q waits to be let in to step %q, so no work is taken yet", c.ID, c.StepID)
	case !h.Handoff.IsZero() && c.PullRequest == nil:
		return c.mayHandOff()
	}
	return c.requireStep("hand it off")
}

func (c *Change) stagedHandoff(run *Run) (Handoff, error) {
	if run.HandoffVersion == 0 {
		return Handoff{}, nil
	}
	texts, err := c.world.Texts(c.Head, TextVersions{HandoffVersion: run.HandoffVersion})
	return texts.Handoff, err
}

// finishWork takes what the runner's turn leaves, and lets the task move on.
func (c *Change) finishWork(handoff Handoff, signalled bool) error {
	switch err := c.mayHandOff(); {
	// A pull request's next submission is its next commit, whatever the runner says.
	case c.PullRequest != nil:
	case !handoff.IsZero() && err != nil:
		return err
	case !handoff.IsZero():
		c.setHandoff(handoff)
	case err != nil, c.Step.IsGate():
	// An earlier turn's handoff describes work that has changed since. One that came from outside stands.
	case c.HandoffVersion != 0 && !c.Work.HandoffGiven:
		c.setHandoff(Handoff{})
	default:
		c.matchPaths(nil, false)
		// The texts are the same, but those who judged them have not seen what this turn did.
		if c.Submission.Number > 0 {
			c.workChanged()
		}
	}
	c.Drafters = nil
	c.confirmAuthors(policy.Agent(c.Runner()))
	c.turnEnded, c.turnMayMove = true, (signalled || !c.Step.RequiresSignal) && !c.AwaitsPush()
	return nil
}

// mayHandOff refuses to let the handoff change under a reviewer, or after a gate has passed it, unless the step asks for more work.
func (t Task) mayHandOff() error {
	if t.Requester != "" {
		return refusal.Conflict.Errorf("task %q is a request of agent %q, which would take a yes for what it asked, so its handoff cannot change; complete the turn without one", t.ID, t.Requester)
	}
	reviewing := func(run Run) bool { return run.Role.Decides() && run.Attempt > 0 }
	beingJudged := t.Step.IsGate() && (len(t.Ballots) > 0 || slices.ContainsFunc(t.Runs, reviewing))
	sentBack := t.FeedbackRound != 0 && t.FeedbackRound == t.Round-1 && !t.Step.IsGate() && !t.Ended()
	asksForWork := sentBack || slices.ContainsFunc(t.Step.Wakes, t.wakesRunner)
	if beingJudged || (t.Gating.BehindGate || t.Review.Approved) && !asksForWork {
		return refusal.Conflict.Errorf("the present handoff has been given to reviewers, so it cannot change at step %q; complete the turn without one, end it as failed, or move the task back first", t.StepID)
	}
	return nil
}
