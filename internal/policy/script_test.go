package policy_test

import (
	"fmt"
	"strings"

	"quorate/internal/policy"
)

// The tests describe a round at the step "review" in a small notation.
//
// A seat is a name with options: "ada", "ada role=approver step=work id=s1 template optional".
// A verdict is a name and a word with options: "ada approved role=approver seat=s1".
// A name that starts with @ is a person's, and "-" is nobody's. Roles default to reviewer.
const step = "review"

// round is a source of both seats and verdicts.
type round struct {
	rows     []policy.Seat
	verdicts []policy.Verdict
	err      error
}

func (r round) SeatRows() ([]policy.Seat, error)    { return r.rows, r.err }
func (r round) Verdicts() ([]policy.Verdict, error) { return r.verdicts, r.err }

func (r round) evaluate(guards ...policy.Guard) []policy.Outcome {
	return policy.Evaluator{StepID: step, Seats: r, Verdicts: r}.Evaluate(guards...)
}

func newRound(seats, verdicts string) round {
	var r round
	for _, e := range entries(seats) {
		row := policy.Seat{
			ID: e.option("id", e.words[0]), Holder: e.who(), Role: e.role(), StepID: e.option("step", step),
			DecisionRequired: !e.has("optional"), Provenance: policy.Manual,
		}
		if e.has("template") {
			row.Provenance = policy.Template
		}
		r.rows = append(r.rows, row)
	}
	for i, e := range entries(verdicts) {
		r.verdicts = append(r.verdicts, policy.Verdict{
			ID: fmt.Sprint("v", i+1), SeatID: e.option("seat", e.words[0]),
			Decider: e.who(), Role: e.role(), Stance: policy.StanceOf(e.words[1]),
		})
	}
	return r
}

func reviewers(threshold policy.Threshold) policy.Guard {
	return policy.Guard{Variant: policy.WaitForQuorum, Role: policy.Reviewer, Threshold: threshold}
}

// summary words an outcome as "received/required reason".
func summary(o policy.Outcome) string {
	if o.Satisfied() {
		return fmt.Sprintf("%d/%d satisfied", o.Received, o.Required)
	}
	return fmt.Sprintf("%d/%d %s", o.Received, o.Required, o.Reason)
}

func ids(seats []policy.Seat) string {
	var ids []string
	for _, seat := range seats {
		ids = append(ids, seat.ID)
	}
	return strings.Join(ids, " ")
}

type entry struct{ words []string }

func entries(list string) []entry {
	var entries []entry
	for text := range strings.SplitSeq(list, ",") {
		if words := strings.Fields(text); len(words) > 0 {
			entries = append(entries, entry{words})
		}
	}
	return entries
}

func (e entry) who() policy.Participant {
	if id, person := strings.CutPrefix(e.words[0], "@"); person {
		return policy.Person(id)
	}
	return policy.Agent(strings.TrimPrefix(e.words[0], "-"))
}

func (e entry) role() policy.Role { return policy.Role(e.option("role", string(policy.Reviewer))) }

func (e entry) has(flag string) bool { return e.option(flag, "absent") == "" }

func (e entry) option(name, otherwise string) string {
	for _, word := range e.words[1:] {
		if key, value, _ := strings.Cut(word, "="); key == name {
			return value
		}
	}
	return otherwise
}
