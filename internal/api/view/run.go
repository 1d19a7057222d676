package view

import (
	"fmt"

	"quorate/internal/api"
	"quorate/internal/task"
)

// Run returns a run of the task's current round.
func Run(t task.Task, run task.Run) api.Run {
	return RunInRound(t.ID, task.RunInRound{Run: run, StepID: t.StepID, Round: t.Round})
}

// RunInRound returns a run of any round.
func RunInRound(taskID string, run task.RunInRound) api.Run {
	shown := api.Run{
		ID: run.ID, TaskID: taskID, Party: api.PartyOf(run.Holder), Role: run.Role, Reason: run.Reason,
		StepID: run.StepID, Round: run.Round, Status: api.RunStatus(run.Status), Attempt: run.Attempt, QueuedAt: run.QueuedAt.Time(),
		Voted: run.Voted, Failures: run.Failures, Failure: failure(run.Failure),
	}
	if run.Paused() {
		shown.RetryAt = run.RetryAt.Time()
	}
	return shown
}

func failure(f task.Failure) api.Failure {
	return api.Failure{Cause: api.FailureCause(f.Cause), ExitCode: f.ExitCode, Signal: f.Signal}
}

// explainPauses names the runs that wait to be tried again.
func (e *explanation) explainPauses() {
	for i := range e.Runs {
		if run := &e.Runs[i]; run.Paused() {
			e.add(retrying, fmt.Sprintf("Try %d of %d by %s failed%s It is tried again at %s.",
				run.Failures, task.MaxTries, run.Holder.ID, whyFailed(run.Failure), run.RetryAt.Time().Format("15:04:05 MST")), e.wake(run.Holder))
		}
	}
}

// whyFailed ends a sentence that says that a try failed.
func whyFailed(f task.Failure) string {
	switch f.Cause {
	case task.ExitedWithCode:
		return fmt.Sprintf(": its command exited with code %d.", f.ExitCode)
	case task.EndedBySignal:
		return fmt.Sprintf(": its command was ended by signal %d.", f.Signal)
	case task.TimedOut:
		return ": it timed out."
	case task.LeaseExpired:
		return ": its worker went quiet, and its lease expired."
	case task.CannotStart:
		return ": its command could not be started."
	case task.BadHandoff:
		return ": its handoff could not be read, or was refused."
	case task.BadRevision:
		return ": its worker found no commit whose full id is the handoff's revision."
	case task.GitFailed:
		return ": its worker's git failed."
	default:
		return ". Its worker's log has the cause."
	}
}
