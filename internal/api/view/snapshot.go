package view

import (
	"slices"

	"quorate/internal/api"
	"quorate/internal/policy"
	"quorate/internal/task"
)

// Snapshot says whether a task waits, for whom, and why.
func Snapshot(t task.Task, viewer Viewer) api.Snapshot {
	status := t.Status(viewer.Now)
	snapshot := api.Snapshot{
		StepID: t.StepID, Round: t.Round, Guards: guards(t.Tallies(status.Results)), ReevaluationBlocked: status.NoSession, State: status.State,
		WaitingOn: waitingOn(status.Awaited), WaitingOnGroups: append([]string{}, status.AwaitedGroups...),
		Attention: each(status.Attention, func(a task.Attention) api.Attention {
			return api.Attention{Code: api.AttentionCode(a.Code), Participant: a.ID}
		}),
		Requirements: requirements(t, status.Results), Findings: findings(t, status, viewer),
	}
	limitNames(snapshot.Requirements, maxNameBytes)
	if status.Selected >= 0 {
		snapshot.SelectedGuard = &status.Selected
	}
	return snapshot
}

func guards(tallies []task.Tally) []api.Guard {
	return each(tallies, func(t task.Tally) api.Guard {
		return api.Guard{
			TargetStepID: t.TargetStepID, Role: t.Role, Threshold: t.Threshold,
			RequiredCount: t.Required, ReceivedCount: t.Received, Satisfied: t.Satisfied, Reason: t.Reason, Error: t.Error,
		}
	})
}

// waitingOn lists reviewers before approvers.
func waitingOn(awaited []policy.Member) []api.Awaited {
	waiting := slices.Grow([]api.Awaited{}, len(awaited))
	for _, role := range []policy.Role{policy.Reviewer, policy.Approver} {
		for _, member := range awaited {
			if member.Role == role {
				waiting = append(waiting, api.Awaited{Role: role, Participant: member.ID, Type: api.TypeOf(member.Participant)})
			}
		}
	}
	return waiting
}
