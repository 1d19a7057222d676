package policy

import (
	"errors"
	"slices"
	"time"
)

// SeatSource gives a task's own rows, from any step, and its workflow's template rows.
type SeatSource interface {
	SeatRows() ([]Seat, error)
}

// VerdictSource gives the verdicts of the round that count, oldest first.
type VerdictSource interface {
	Verdicts() ([]Verdict, error)
}

// Participants says what a task knows of those on its panels.
type Participants interface {
	// Barred reports whether a member is an author who may not approve. A group's members have no role.
	Barred(Member) bool
	// LockedOut reports whether a participant has been deleted or disabled.
	LockedOut(Participant) bool
	// Holder returns who holds the seat of one whom a requirement names, unless the seat was removed.
	Holder(named Member) (holder Member, seated bool)
}

// Round is all that is known of one round at one gate.
type Round struct {
	StepID       string
	Age          time.Duration
	Seats        SeatSource
	Verdicts     VerdictSource
	Participants Participants
	// Labels are all that the task has had, folded.
	Labels []string
	// Paths is empty if the changed paths are not known.
	Paths []PathMatch
	// Ownership is nil if the code owners have not been looked for.
	Ownership *Ownership
	// GroupSizes says, by requirement's index, how many members of its groups could approve, beside those that it names.
	GroupSizes []int
	// UnprovenAuthors may have been named as authors by someone else. They cannot approve, and still count in a panel's size.
	UnprovenAuthors []Participant
}

// Evaluate judges each requirement apart from the others. Whatever goes wrong leaves one unmet.
func (r Round) Evaluate(requirements ...*Requirement) []Result {
	e := evaluation{Round: r}
	results := make([]Result, len(requirements))
	for i, requirement := range requirements {
		result := &results[i]
		result.Requirement = requirement
		switch {
		case requirement.Unrecognized:
			result.Reason = GuardVariantUnrecognized
		case r.Verdicts == nil:
			result.Reason = DecisionStoreUnwired
		case r.Seats == nil:
			result.Reason = ParticipantStoreUnwired
		default:
			if result.Err = e.read(); result.Err != nil {
				result.Reason = EvaluationError
			} else {
				e.evaluate(result)
			}
		}
		if result.Skipped && requirement.MetIfSkipped {
			result.Skipped = false
		} else if result.Skipped {
			result.Skipped, result.Reason = false, ThresholdUnsatisfiable
		}
	}
	return results
}

// evaluation holds what the requirements of one round share.
type evaluation struct {
	Round
	rows []Seat
	// verdicts holds each decider's last, oldest first.
	verdicts  []*Verdict
	byDecider map[Participant]*Verdict
	slates    map[Role][]Seat
}

func (e *evaluation) read() error {
	if e.byDecider != nil {
		return nil
	}
	rows, seatsErr := e.Seats.SeatRows()
	verdicts, verdictsErr := e.Verdicts.Verdicts()
	if err := errors.Join(seatsErr, verdictsErr); err != nil {
		return err
	}
	e.rows, e.slates, e.byDecider = rows, make(map[Role][]Seat, 2), make(map[Participant]*Verdict, len(verdicts))
	e.verdicts = make([]*Verdict, len(verdicts))
	for i := range verdicts {
		e.verdicts[i], e.byDecider[verdicts[i].Decider] = &verdicts[i], &verdicts[i]
	}
	if len(e.byDecider) < len(verdicts) {
		e.verdicts = slices.DeleteFunc(e.verdicts, func(v *Verdict) bool { return e.byDecider[v.Decider] != v })
	}
	return nil
}

func (e *evaluation) slate(role Role) []Seat {
	slate, known := e.slates[role]
	if !known {
		slate = Slate(e.rows, e.StepID, role)
		e.slates[role] = slate
	}
	return slate
}

func (e *evaluation) evaluate(result *Result) {
	switch result.Applicability = e.applicability(result.Requirement); {
	case result.Skipped:
	case result.Codeowners:
		e.evaluateOwners(result)
	case result.IsLeaf():
		e.count(result)
	default:
		parts := result.Requirement.Parts()
		result.Parts = make([]Result, len(parts))
		for i := range parts {
			result.Parts[i].Requirement = &parts[i]
			e.evaluate(&result.Parts[i])
		}
		result.combine()
	}
}

// combine judges a requirement by those of its parts that apply. If none does, it is skipped too.
func (r *Result) combine() {
	var applying, meetable, heldByAuthors int
	for i := range r.Parts {
		switch part := &r.Parts[i]; {
		case part.Skipped:
			continue
		case part.Met():
			r.Received++
			meetable++
		case !part.Reason.Stuck():
			meetable++
		case part.NeedsAuthor:
			heldByAuthors++
		}
		applying++
	}
	if r.Required = applying; len(r.AnyOf) > 0 {
		r.Required = min(applying, 1)
	}
	switch {
	case applying == 0:
		r.Skipped = true
	case meetable < r.Required:
		r.Reason, r.NeedsAuthor = ThresholdUnsatisfiable, heldByAuthors > 0
	case r.Received < r.Required:
		r.Reason = ThresholdNotMet
	}
}
