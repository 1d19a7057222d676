package policy_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"quorate/internal/policy"
)

// The tests describe a round at the step "review" in a small notation.
//
// A seat is a name with options: "ada", "ada role=approver step=work id=s1 template optional author".
// A verdict is a name and a word with options: "ada approved role=approver seat=s1".
// A name that starts with @ is a person's, and "-" is nobody's. Roles default to reviewer.
const step = "review"

// round answers all that the evaluator asks of a task.
type round struct {
	rows               []policy.Seat
	verdicts           []policy.Verdict
	authors, lockedOut []policy.Participant
	err                error
}

func (r round) SeatRows() ([]policy.Seat, error)    { return r.rows, r.err }
func (r round) Verdicts() ([]policy.Verdict, error) { return r.verdicts, r.err }

func (r round) Barred(m policy.Member) bool         { return slices.Contains(r.authors, m.Participant) }
func (r round) LockedOut(p policy.Participant) bool { return slices.Contains(r.lockedOut, p) }

func (r round) Holder(named policy.Member) (policy.Member, bool) { return named, true }

func (r round) evaluate(requirements ...*policy.Requirement) []policy.Result {
	return policy.Round{StepID: step, Seats: r, Verdicts: r, Participants: r}.Evaluate(requirements...)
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
		if e.has("author") {
			r.authors = append(r.authors, row.Holder)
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

func guard(role policy.Role, threshold policy.Threshold) *policy.Requirement {
	return policy.Guard{Variant: policy.WaitForQuorum, Role: role, Threshold: threshold}.Requirement()
}

func reviewers(threshold policy.Threshold) *policy.Requirement {
	return guard(policy.Reviewer, threshold)
}

// summary words a result as "received/required reason".
func summary(r policy.Result) string {
	return fmt.Sprintf("%d/%d %s", r.Received, r.Required, cmp.Or(r.Reason, "satisfied"))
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
