package harness

import (
	"slices"

	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/policy"
)

// Replace gives an occupant's seat to an agent, or to a person if the name is written "@name".
func (a Actor) Replace(taskID string, role policy.Role, occupantID, name string) api.Seated {
	a.tb.Helper()
	return Must(a.API.ClaimSeat(a.tb.Context(), taskID, api.SeatClaim{Role: role, Party: Party(name), Replaces: occupantID}))(a.tb)
}

// Wake queues another run for a participant.
func (a Actor) Wake(taskID, name string) api.Run {
	a.tb.Helper()
	return Must(a.API.Wake(a.tb.Context(), taskID, api.WakeRequest{Party: Party(name)}))(a.tb)
}

// DeleteAgent deletes an agent.
func (a Actor) DeleteAgent(agentID string) {
	a.tb.Helper()
	require.NoError(a.tb, a.API.DeleteAgent(a.tb.Context(), agentID))
}

// SessionsOf reads one participant's sessions on a task, live and ended.
func (a Actor) SessionsOf(taskID, name string) []api.Session {
	a.tb.Helper()
	return slices.DeleteFunc(a.Sessions(taskID), func(s api.Session) bool { return s.Party != Party(name) })
}

// Heartbeat renews the turn's lease, and returns its run's status.
func (t Turn) Heartbeat() api.RunStatus {
	t.tb.Helper()
	return Must(t.API.Heartbeat(t.tb.Context(), t.Claimed.Run.TaskID))(t.tb).Status
}

// HandOff ends the turn well, with a revision of the work.
func (t Turn) HandOff(revision string) api.Task {
	t.tb.Helper()
	return t.End(api.TurnEnd{Handoff: api.Handoff{Revision: revision}})
}

// AwaitEndings waits for the stream to end exactly these sessions, spelt as Endings does.
func (w *World) AwaitEndings(taskID string, endings ...string) {
	w.tb.Helper()
	w.Await("sessions have ended", func() bool { return len(w.Endings(taskID)) >= len(endings) })
	require.ElementsMatch(w.tb, endings, w.Endings(taskID))
}

// AwaitListed waits for a list to hold exactly these tasks.
func (w *World) AwaitListed(filter api.TaskFilter, taskIDs ...string) {
	w.tb.Helper()
	w.Await("the list holds the tasks", func() bool {
		listed := Map(w.Tasks(filter), func(t api.Task) string { return t.ID })
		return slices.Equal(slices.Sorted(slices.Values(listed)), slices.Sorted(slices.Values(taskIDs)))
	})
}

// Size picks how big a story is. The stand-in for DynamoDB copies its whole table for each commit.
func (l *Local) Size(onSQLite, onDynamoDB int) int {
	if l.Store.Proxy != nil {
		return onDynamoDB
	}
	return onSQLite
}
