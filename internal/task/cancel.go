package task

import (
	"slices"
	"strings"

	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
)

// Cancel ends a task where it stands, with its runs and sessions. It also puts on record why a pull request was merged without a release.
type Cancel struct{ Reason string }

func (cancel Cancel) apply(c *Change) error {
	switch err := limits.CheckText("reason", cancel.Reason); {
	case err != nil:
		return err
	case strings.TrimSpace(cancel.Reason) == "":
		return refusal.Invalid.Errorf("reason is empty; say why the task is cancelled")
	case c.PullRequest != nil && c.PullRequest.MergedUnreleased:
		c.PullRequest.MergedUnreleased = false
	case c.Ended():
		return refusal.Conflict.Errorf("task %q has ended as %s already, so there is nothing to cancel", c.ID, c.End.Outcome)
	}
	c.cancel(cancel.Reason)
	return nil
}

func (c *Change) cancel(reason string) {
	c.end(OutcomeCancelled, reason)
	c.stopWork(string(TaskCancelled))
	for _, session := range slices.Clone(c.Sessions) {
		c.endSession(session, SessionCompleted, TaskCancelled)
	}
}

// stopWork is for a task that has ended at a step where it could have gone on.
func (c *Change) stopWork(reason string) {
	c.Place, c.OnHold = Place{}, false
	for i := range c.Runs {
		c.endRun(&c.Runs[i], Cancelled, reason)
	}
}
