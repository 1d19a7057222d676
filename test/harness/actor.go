package harness

import (
	"testing"

	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/cli/client"
	"quorate/internal/policy"
)

// Actor is the holder of one credential.
type Actor struct {
	tb testing.TB
	// API makes the calls that have no helper, and those whose error a test wants.
	API client.Client
}

// As returns the holder of another credential.
func (a Actor) As(credential string) Actor { return Actor{a.tb, a.API.As(credential)} }

// Create creates a task: with no options, at the start of the built-in workflow.
func (a Actor) Create(options ...TaskOption) api.Task {
	a.tb.Helper()
	return Must(a.API.CreateTask(a.tb.Context(), NewTask(options...)))(a.tb)
}

// Approve approves over REST.
func (a Actor) Approve(taskID string) api.Recorded {
	a.tb.Helper()
	return Must(a.API.Approve(a.tb.Context(), taskID, api.Approval{}))(a.tb)
}

// RequestChanges rejects over REST.
func (a Actor) RequestChanges(taskID, comment string) api.Recorded {
	a.tb.Helper()
	return Must(a.API.RequestChanges(a.tb.Context(), taskID, api.ChangeRequest{Comment: comment}))(a.tb)
}

// Decide records a verdict in any word, over REST.
func (a Actor) Decide(taskID, word, comment string) api.Recorded {
	a.tb.Helper()
	return Must(a.API.Decide(a.tb.Context(), taskID, api.Verdict{Decision: word, Comment: comment}))(a.tb)
}

// Move moves a task by hand, with a reason in case that is an override.
func (a Actor) Move(taskID, step string) api.Task {
	a.tb.Helper()
	return Must(a.API.Move(a.tb.Context(), taskID, api.ManualMove{StepID: step, Reason: "The story needs it."}))(a.tb)
}

// Reevaluate acts on a task's guards.
func (a Actor) Reevaluate(taskID string) api.Task {
	a.tb.Helper()
	return Must(a.API.Reevaluate(a.tb.Context(), taskID))(a.tb)
}

// Reassign changes a task's assignee.
func (a Actor) Reassign(taskID, agentID string) api.Task {
	a.tb.Helper()
	return Must(a.API.Reassign(a.tb.Context(), taskID, api.Reassignment{AgentID: agentID}))(a.tb)
}

// Seat seats an agent, or a person if the name is written "@name".
func (a Actor) Seat(taskID string, role policy.Role, name string) api.Seated {
	a.tb.Helper()
	return Must(a.API.ClaimSeat(a.tb.Context(), taskID, api.SeatClaim{Role: role, Party: Party(name)}))(a.tb)
}

// Unseat takes a role from the participant with this id.
func (a Actor) Unseat(taskID string, role policy.Role, id string) {
	a.tb.Helper()
	require.NoError(a.tb, a.API.RemoveSeat(a.tb.Context(), taskID, role, id, ""))
}

// Session is a session, and the holder of its token.
type Session struct {
	Actor
	api.Session
}

// Session finds or opens an agent's session.
func (a Actor) Session(taskID, agentID string) Session {
	a.tb.Helper()
	opened := Must(a.API.OpenSession(a.tb.Context(), taskID, api.NewSession{AgentID: agentID}))(a.tb)
	return Session{a.As(opened.Token), opened.Session}
}

// SetSessionState sets a session's state.
func (a Actor) SetSessionState(taskID, sessionID string, state api.SessionState) api.Session {
	a.tb.Helper()
	return Must(a.API.SetSessionState(a.tb.Context(), taskID, sessionID, state))(a.tb)
}

// Turn is a claimed run, and the holder of its token.
type Turn struct {
	Actor
	Claimed api.Turn
}

// Claim takes the actor's queued run on a task, which must have one.
func (a Actor) Claim(taskID string) Turn {
	a.tb.Helper()
	turn := Must(a.API.ClaimRun(a.tb.Context(), api.RunClaim{TaskID: taskID, LeaseSeconds: 600}))(a.tb)
	require.NotNil(a.tb, turn, "no run to claim")
	return Turn{a.As(turn.Token), *turn}
}

// Finish ends the turn well, with no handoff.
func (t Turn) Finish() api.Task {
	t.tb.Helper()
	return t.End(api.TurnEnd{})
}

// End ends the turn.
func (t Turn) End(end api.TurnEnd) api.Task {
	t.tb.Helper()
	return Must(t.API.EndTurn(t.tb.Context(), t.Claimed.Run.TaskID, end))(t.tb)
}
