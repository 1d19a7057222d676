package audit

import (
	"cmp"
	"slices"

	"quorate/internal/api"
	"quorate/internal/policy"
	"quorate/internal/task"
	"quorate/internal/workflow"
)

// standing is who holds what on a task, at one step.
type standing struct {
	head *task.Head
	step *workflow.Step
}

func (l *life) standing() standing {
	if l.flow == nil {
		return standing{l.head, &workflow.Step{}}
	}
	return standing{l.head, l.flow.Step(l.step)}
}

func (s standing) runner() string { return cmp.Or(s.head.Assignee, s.step.AgentID) }

// seats returns the task's own seats from every step, and this step's template seats.
func (s standing) seats() []policy.Seat {
	seats := slices.Clone(s.head.Rows)
	for _, seat := range s.step.Seats {
		holder := policy.Participant{ID: seat.AgentID + seat.UserID, Person: seat.UserID != ""}
		if !slices.Contains(s.head.Masks, task.Mask{Role: seat.Role, Holder: holder}) {
			seats = append(seats, policy.Seat{Role: seat.Role, Holder: holder, StepID: s.step.ID, DecisionRequired: seat.DecisionRequired})
		}
	}
	return seats
}

// voters returns those whose verdicts count in a role.
func (s standing) voters(role policy.Role) map[policy.Participant]bool {
	voters := map[policy.Participant]bool{}
	for _, seat := range s.seats() {
		if seat.Role == role && seat.DecisionRequired {
			voters[seat.Holder] = true
		}
	}
	return voters
}

// hasCapacity reports whether someone is the runner, is seated at this step, or is counted by a guard here.
func (s standing) hasCapacity(p policy.Participant) bool {
	has := !p.Person && p.ID == s.runner()
	for _, seat := range s.seats() {
		has = has || seat.Holder == p && seat.StepID == s.step.ID
	}
	for _, move := range s.step.Moves {
		has = has || move.Guard != nil && s.voters(move.Guard.Role)[p]
	}
	return has
}

func (s standing) hasActiveSession() bool {
	return slices.ContainsFunc(s.head.Sessions, func(session task.Session) bool { return session.State != api.SessionIdle })
}
