package task

import (
	"slices"

	"quorate/internal/policy"
	"quorate/internal/workflow"
)

// Receipt is what became of a verdict.
type Receipt struct {
	// Guards are those of the round that was judged. There are none if they could not be acted on.
	Guards []Tally
	// NotCounted is empty if the verdict counts.
	NotCounted NotCounted
	// Replaced is the stance of the decider's earlier verdict in the round, if that one counted.
	Replaced *policy.Stance
	// AfterAll means that it replaced the rejection that had stopped a pull request's commit.
	AfterAll bool
}

// NotCounted says why a verdict was stored and not counted.
type NotCounted string

// The reasons for not counting a verdict.
const (
	RoundOver   NotCounted = "round_over"
	SeatLost    NotCounted = "seat_lost"
	TaskIsOver  NotCounted = "task_ended"
	NoGate      NotCounted = "no_gate"
	TakesNoSide NotCounted = "takes_no_side"
	OwnWork     NotCounted = "own_work"
	NoSeat      NotCounted = "no_seat"
	NotAsked    NotCounted = "not_asked"
	NoLogin     NotCounted = "no_login"
)

func (t Task) whyNotCounted(verdict *policy.Verdict, results []policy.Result) NotCounted {
	switch {
	case t.Ended():
		return TaskIsOver
	case heard(results, verdict):
		return ""
	case len(results) == 0:
		return NoGate
	case verdict.Stance == policy.Neutral && !t.countsAnyVerdict():
		return TakesNoSide
	case verdict.Stance == policy.Reject:
		return NotAsked
	case verdict.SeatID == Unseated && len(verdict.Groups) == 0:
		return NoSeat
	case t.Barred(policy.Member{Participant: verdict.Decider, Role: verdict.Role}):
		return OwnWork
	default:
		return NotAsked
	}
}

// countsAnyVerdict reports whether a verdict that is no approval could help the task to pass.
func (t Task) countsAnyVerdict() bool {
	return slices.ContainsFunc(t.Gating.Guards, func(guard workflow.Exit) bool { return guard.Requires.Threshold == policy.AllDecide })
}
