package view

import (
	"fmt"
	"strings"

	"quorate/internal/api"
	"quorate/internal/policy"
	"quorate/internal/task"
)

// Decision returns the verdict that a journal entry records.
func Decision(entry *task.Entry) api.Decision {
	event := entry.Event(task.DecisionRecorded)
	d := event.Decision
	return api.Decision{
		ID: d.Verdict.ID, TaskID: entry.TaskID, StepID: d.StepID, Round: event.Round, ParticipantID: d.Verdict.SeatID,
		DeciderType: api.TypeOf(d.Verdict.Decider), DeciderID: d.Verdict.Decider.ID, Role: d.Verdict.Role,
		Decision: d.Word, Comment: d.Comment, Counted: !d.NotCounted, Late: d.Late, KeyID: entry.KeyID, CreatedAt: entry.At.Time(),
	}
}

// Feedback returns what a journal entry asks to have changed: a rejection, or the reason of a move back by hand.
func Feedback(entry *task.Entry) api.Decision {
	if entry.Event(task.DecisionRecorded) != nil {
		return Decision(entry)
	}
	move := entry.Event(task.TaskMoved)
	return api.Decision{
		ID: entry.ID, TaskID: entry.TaskID, StepID: move.From, Round: move.Round, ParticipantID: task.Unseated,
		DeciderType: api.TypeOf(entry.Actor), DeciderID: entry.Actor.ID, Role: policy.Approver,
		Decision: policy.ChangesRequested, Comment: move.Reason, CreatedAt: entry.At.Time(),
	}
}

// Recorded answers the vote that made a change.
func Recorded(c *task.Change) api.Recorded {
	decision := Decision(&c.Entry)
	return api.Recorded{
		Decision: decision, TransitionApplied: decision.Counted && c.NewRound(), Guards: guards(c.Receipt.Guards), Counted: decision.Counted,
		Note: strings.TrimSpace(rejudgedNote(c) + whyNotCounted(c, decision) + " " + withdrawal(c.Receipt, decision)),
	}
}

func rejudgedNote(c *task.Change) string {
	switch {
	case !c.Receipt.AfterAll:
		return ""
	case c.NewRound():
		return "Your rejection is withdrawn, and the commit is judged again from its first gate. "
	default:
		return "Your rejection is withdrawn, but that of " + list(ids(c.Review.RejectedBy)) + " stands. "
	}
}

func whyNotCounted(c *task.Change, d api.Decision) string {
	switch c.Receipt.NotCounted {
	case task.RoundOver:
		return fmt.Sprintf("The task had moved on from what was judged at step %q, so this verdict came too late to be counted. It is stored. The task is now at step %q%s.",
			d.StepID, c.StepID, withSubmission(c.Task))
	case task.SeatLost:
		return "The seat was taken away before this verdict arrived, so it is stored and not counted."
	case task.TaskIsOver:
		return fmt.Sprintf("The task has ended as %s, so the verdict is stored and not counted.", c.End.Outcome)
	case task.NoGate:
		return fmt.Sprintf("Step %q is not a gate, so the verdict is stored and not counted.", d.StepID)
	case task.TakesNoSide:
		return fmt.Sprintf("That word neither approves nor rejects, so it is stored and not counted. Use %s, %s or %s.", policy.Approved, policy.Rejected, policy.ChangesRequested)
	case task.OwnWork:
		return "You are an author of this task, so your approval is stored and not counted. Someone else must approve, unless an admin seats you by name."
	case task.NoSeat:
		return "You have no seat with a vote at this step, and are in none of its groups, so the verdict is stored and not counted. Without those, only a rejection counts."
	case task.NoLogin:
		return "Someone unknown had a hand in this pull request, and you have no login on its forge, so your approval is stored and not counted. Ask an admin to set your login."
	case task.NotAsked:
		return fmt.Sprintf("Nothing that step %q requires just now asks for this verdict, which was filed as %s. It is stored and not counted.", d.StepID, d.Role)
	default:
		return ""
	}
}

func withSubmission(t task.Task) string {
	if !t.AtOpenGate() {
		return ""
	}
	return fmt.Sprintf(", with submission %d", t.Submission.Number)
}

// withdrawal returns a note if a verdict withdraws its decider's earlier one, and is not plainly its opposite.
func withdrawal(receipt task.Receipt, d api.Decision) string {
	switch earlier := receipt.Replaced; {
	case earlier == nil || d.Counted && policy.StanceOf(d.Decision) != policy.Neutral:
		return ""
	case *earlier == policy.Approve:
		return "It replaces your earlier approval, which is withdrawn."
	case *earlier == policy.Reject:
		return "It replaces your earlier rejection, which is withdrawn."
	default:
		return ""
	}
}
