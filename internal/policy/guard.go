package policy

import (
	"errors"
	"slices"
)

// WaitForQuorum is the one variant of guard that can fire.
const WaitForQuorum = "wait_for_quorum"

// Guard is the condition on a move.
type Guard struct {
	Variant   string    `json:"variant"`
	Role      Role      `json:"role"`
	Threshold Threshold `json:"threshold"`
}

// Reason says why a guard did not fire.
type Reason string

// The nine reasons. Where several of the first eight hold, the earliest is given.
const (
	GuardVariantUnrecognized Reason = "guard_variant_unrecognized"
	DecisionStoreUnwired     Reason = "decision_store_unwired"
	ParticipantStoreUnwired  Reason = "participant_store_unwired"
	EvaluationError          Reason = "evaluation_error"
	SlateEmpty               Reason = "slate_empty"
	ThresholdUnrecognized    Reason = "threshold_unrecognized"
	ThresholdUnsatisfiable   Reason = "threshold_unsatisfiable"
	ThresholdNotMet          Reason = "threshold_not_met"
	// SessionUnresolvable means that the guard was not asked, because the task has no active session.
	SessionUnresolvable Reason = "session_unresolvable"
)

// Stuck reports whether waiting for verdicts cannot help. A satisfied guard has no reason, and is not stuck.
func (r Reason) Stuck() bool { return r != "" && r != ThresholdNotMet }

// SeatSource gives a task's own rows, from any step, and its workflow's template rows.
type SeatSource interface {
	SeatRows() ([]Seat, error)
}

// VerdictSource gives the verdicts of the round, oldest first.
type VerdictSource interface {
	Verdicts() ([]Verdict, error)
}

// Outcome is where a guard stands.
type Outcome struct {
	Guard
	Required int
	Received int
	// Reason is empty if the guard is satisfied.
	Reason Reason
	// Err is set with EvaluationError alone.
	Err error
	// Support holds the ids of the verdicts that make up Received.
	Support []string
	// Awaited holds the seated participants whose verdict could still help.
	Awaited []Participant

	slate []Seat
}

// Satisfied reports whether the guard lets its move happen.
func (o *Outcome) Satisfied() bool { return o.Reason == "" }

// Heeds reports whether the guard takes this verdict into account.
func (o *Outcome) Heeds(verdict Verdict) bool {
	if o.Variant != WaitForQuorum || !o.Threshold.Recognized() {
		return false
	}
	if o.Threshold == AnyReject && verdict.Stance == Reject {
		return verdict.mayVeto(o.Role)
	}
	_, seated := seatOf(o.slate, verdict.Decider)
	return seated && verdict.Role == o.Role && o.Threshold.Understands(verdict.Stance)
}

// Evaluator judges the guards of one step.
type Evaluator struct {
	StepID   string
	Seats    SeatSource
	Verdicts VerdictSource
}

// Evaluate judges each guard apart from the others. Whatever goes wrong leaves a guard unsatisfied.
func (e Evaluator) Evaluate(guards ...Guard) []Outcome {
	outcomes := make([]Outcome, len(guards))
	rolls := make([]roll, 0, 2)
	for i, guard := range guards {
		outcome := &outcomes[i]
		outcome.Guard = guard
		switch {
		case guard.Variant != WaitForQuorum:
			outcome.Reason = GuardVariantUnrecognized
		case e.Verdicts == nil:
			outcome.Reason = DecisionStoreUnwired
		case e.Seats == nil:
			outcome.Reason = ParticipantStoreUnwired
		default:
			// Guards of one role share a roll call.
			at := slices.IndexFunc(rolls, func(r roll) bool { return r.role == guard.Role })
			if at < 0 {
				at, rolls = len(rolls), append(rolls, e.call(guard.Role))
			}
			outcome.count(rolls[at])
		}
	}
	return outcomes
}

// roll is a role's slate, with what each seat last said.
type roll struct {
	role     Role
	slate    []Seat
	last     []*Verdict
	verdicts []Verdict
	err      error
}

func (e Evaluator) call(role Role) roll {
	rows, seatsErr := e.Seats.SeatRows()
	verdicts, verdictsErr := e.Verdicts.Verdicts()
	if err := errors.Join(seatsErr, verdictsErr); err != nil {
		return roll{role: role, err: err}
	}
	slate := Slate(rows, e.StepID, role)
	return roll{role: role, slate: slate, last: lastBySeat(slate, verdicts), verdicts: verdicts}
}

func (o *Outcome) count(r roll) {
	if r.err != nil {
		o.Reason, o.Err = EvaluationError, r.err
		return
	}
	o.slate = r.slate
	o.Required = o.Threshold.required(len(r.slate))
	switch {
	case len(r.slate) == 0 && o.Threshold.CountsSeats():
		// "All of nobody approved" is true, and must not pass.
		o.Reason = SlateEmpty
		return
	case !o.Threshold.Recognized():
		o.Reason = ThresholdUnrecognized
		return
	}

	o.tally(r)
	switch {
	case o.Threshold.CountsSeats() && o.Required > len(r.slate):
		o.Reason = ThresholdUnsatisfiable
	case !o.Threshold.met(o.Received, o.Required):
		o.Reason = ThresholdNotMet
	}
}

func (o *Outcome) tally(r roll) {
	veto := o.Threshold == AnyReject
	if veto {
		o.Support = vetoes(o.Role, r.verdicts)
	}
	o.Awaited = make([]Participant, 0, len(r.slate))
	for i, verdict := range r.last {
		switch {
		case verdict == nil, !veto && !o.Threshold.accepts(verdict.Stance):
			o.Awaited = append(o.Awaited, r.slate[i].Holder)
		case !veto:
			o.Support = append(o.Support, verdict.ID)
		}
	}
	o.Received = len(o.Support)
}
