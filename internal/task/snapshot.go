package task

import (
	"slices"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/internal/policy"
)

// View returns the task as the API shows it.
func (t Task) View(texts Texts, now Instant) api.Task {
	seats := t.seats()
	view := api.Task{
		ID: t.ID, Title: texts.Title, Description: texts.Description, Handoff: api.Handoff(texts.Handoff),
		WorkflowID: t.WorkflowID, WorkflowVersion: t.WorkflowVersion, StepID: t.StepID, Round: t.Round, Queued: t.Queued(),
		Assignee: t.Assignee, Runner: t.Runner(), Seats: make([]api.Seat, len(seats)), Quorum: t.Snapshot(now),
		CreatedAt: t.CreatedAt.Time(), UpdatedAt: t.UpdatedAt.Time(), RoundStartedAt: t.RoundStartedAt.Time(),
	}
	for i, seat := range seats {
		view.Seats[i] = t.seatView(seat)
	}
	return view
}

// Snapshot says whether the task waits, for whom, and why. It is worked out afresh, and acts on nothing.
func (t Task) Snapshot(now Instant) api.Snapshot {
	outcomes := t.evaluate()
	snapshot := api.Snapshot{
		StepID: t.StepID, Round: t.Round, Guards: t.guards(outcomes),
		ReevaluationBlocked: len(t.Ballots) > 0 && !t.hasActiveSession(),
		WaitingOn:           waitingOn(outcomes), Attention: t.attention(now),
	}
	var selected int
	if snapshot.State, selected = policy.Card(outcomes, snapshot.ReevaluationBlocked); selected >= 0 {
		snapshot.SelectedGuard = &selected
	}
	return snapshot
}

// StuckReason returns the one reason that explains a stuck snapshot.
func StuckReason(snapshot api.Snapshot) policy.Reason {
	if snapshot.SelectedGuard == nil {
		return policy.SessionUnresolvable
	}
	return snapshot.Guards[*snapshot.SelectedGuard].Reason
}

func (t Task) guards(outcomes []policy.Outcome) []api.Guard {
	guards := make([]api.Guard, 0, len(outcomes))
	for _, move := range t.Step.Moves {
		if move.Guard == nil {
			continue
		}
		o := &outcomes[len(guards)]
		guard := api.Guard{
			TargetStepID: move.To, Role: o.Role, Threshold: o.Threshold,
			RequiredCount: o.Required, ReceivedCount: o.Received, Satisfied: o.Satisfied(), Reason: o.Reason,
		}
		if o.Err != nil {
			guard.Error = refusal.Public(o.Err).Message
		}
		guards = append(guards, guard)
	}
	return guards
}

// waitingOn lists, for each role, those whom its most demanding unmet guard still needs.
func waitingOn(outcomes []policy.Outcome) []api.Awaited {
	waiting := []api.Awaited{}
	for _, role := range []policy.Role{policy.Reviewer, policy.Approver} {
		var awaited []policy.Participant
		for i := range outcomes {
			if o := &outcomes[i]; o.Role == role && !o.Satisfied() && len(o.Awaited) > len(awaited) {
				awaited = o.Awaited
			}
		}
		waiting = slices.Grow(waiting, len(awaited))
		for _, who := range awaited {
			waiting = append(waiting, api.Awaited{Role: role, Participant: who.ID, Type: api.TypeOf(who)})
		}
	}
	return waiting
}
