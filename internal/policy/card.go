package policy

import "slices"

// State sums up a task's guards in one word.
type State string

// A card is clear, waits for verdicts, or is stuck: no verdict can move it.
const (
	Clear    State = "clear"
	Awaiting State = "awaiting"
	Stuck    State = "stuck"
)

// Card returns a task's state and the index of the guard that explains it, or -1.
// Stuck outranks awaiting, so that a healthy guard cannot hide a broken one.
func Card(outcomes []Outcome, reevaluationBlocked bool) (state State, selected int) {
	stuck := slices.IndexFunc(outcomes, func(o Outcome) bool { return o.Reason.Stuck() })
	if stuck >= 0 || reevaluationBlocked && len(outcomes) > 0 {
		return Stuck, stuck
	}
	if waiting := slices.IndexFunc(outcomes, func(o Outcome) bool { return !o.Satisfied() }); waiting >= 0 {
		return Awaiting, waiting
	}
	return Clear, -1
}
