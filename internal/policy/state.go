package policy

import "slices"

// State sums up a task's guards in one word.
type State string

// A task is clear, waits for verdicts, or is stuck: no verdict can move it.
const (
	Clear    State = "clear"
	Awaiting State = "awaiting"
	Stuck    State = "stuck"
)

// StateOf returns a task's state and the index of the result that explains it, or -1.
// Stuck outranks awaiting, so that a healthy guard cannot hide a broken one.
func StateOf(results []Result, reevaluationBlocked bool) (state State, selected int) {
	stuck := slices.IndexFunc(results, func(r Result) bool { return r.Reason.Stuck() })
	if stuck >= 0 || reevaluationBlocked && len(results) > 0 {
		return Stuck, stuck
	}
	if waiting := slices.IndexFunc(results, func(r Result) bool { return !r.Met() }); waiting >= 0 {
		return Awaiting, waiting
	}
	return Clear, -1
}
