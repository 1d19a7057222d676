package stories

import (
	"fmt"
	"go/build"
	"net/http"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/policy"
	"quorate/internal/storage/table"
	"quorate/test/harness"
)

var errDiskSeven = fmt.Errorf("%w: disk 7 is on fire", table.ErrUnavailable)

// AC-15, AC-47, AC-30, AC-64, AC-24
func TestAVerdictWhoseMoveFailsIsKeptAndSettledLaterOnce(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("ada")
		w.Agent("cy", policy.Approver)
		id := w.Create(harness.At("review"), harness.Reviewers("ada")).ID
		ada := w.Session(id, "ada")
		w.Deliver()
		heal := w.Table.Fail(harness.Reads("cast#"), errDiskSeven)

		vote := ada.Vote("approved", "Fine.")
		assert.False(t, vote.TransitionApplied)
		assert.Equal(t, []api.Guard{}, vote.Guards)
		assert.Equal(t, []string{"ada approved"}, standing(w.World, id))
		assert.Equal(t, map[string]int64{"evaluation_error": 1}, w.Vars().NotFired)
		assert.Contains(t, w.Logs.Records(guardDidNotFire)[0]["error"], "disk 7")

		changes := w.TakeChanges()
		assert.NotEmpty(t, w.DeliverChanges(changes), "while the fault lasts, the record is to come again")
		assert.Empty(t, w.Moves(id))

		heal()
		assert.Empty(t, w.DeliverChanges(changes))
		assert.Equal(t, []api.Awaited{{Role: policy.Approver, Participant: "cy", Type: "agent"}}, w.Snapshot(id).WaitingOn)

		w.Move(id, "review")
		assert.Empty(t, w.DeliverChanges(changes))
		w.Deliver()
		assert.Equal(t, []string{"review > approval (quorum)", "approval > review (manual)"}, w.Moves(id), "a repeat of the record moves nothing")
		assert.Equal(t, []string{vote.DecisionID}, w.Activity(id, "task_moved")[0].Details.DecisionIDs)
	})
}

// AC-57c, AC-57d
func TestWithTheStoreDownBothTransportsRefuseAndNothingIsWritten(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("ada")
		id := w.Create(harness.At("review"), harness.Reviewers("ada")).ID
		ada := w.Session(id, "ada")

		heal := w.Table.Fail(harness.Commits, errDiskSeven)
		result := ada.TryVote("rejected", "It leaks.")
		assert.True(t, result.IsError)
		assert.Regexp(t, "^unavailable: ", harness.Text(result))
		assert.NotContains(t, harness.Text(result), "disk 7")
		overREST := ada.Send(http.MethodPost, "/tasks/"+id+"/approve", nil)
		heal()

		heal = w.Table.Fail(harness.Anything, errDiskSeven)
		for _, response := range []harness.Response{
			overREST, ada.Send(http.MethodGet, "/tasks/"+id+"/quorum", nil), ada.SendToRoot(http.MethodPost, "/mcp", "{}"),
		} {
			assert.Equal(t, http.StatusServiceUnavailable, response.Status, response.Body)
			assert.NotEmpty(t, response.Header.Get("Retry-After"))
			assert.NotContains(t, response.Body, "disk 7")
		}
		heal()

		assert.Contains(t, w.Logs.String(), "disk 7")
		assert.Empty(t, w.AllDecisions(id))
		assert.True(t, ada.Vote("rejected", "It leaks.").TransitionApplied)
	})
}

// AC-57: a transport may name a role, but has no way to a seat or a verdict other than the engine.
func TestTransportsCannotReachTheStore(t *testing.T) {
	t.Parallel()
	for _, transport := range []string{"rest", "mcpserver", "web"} {
		found, err := build.ImportDir(filepath.Join("..", "..", "internal", "transport", transport), 0)
		require.NoError(t, err)
		assert.Contains(t, found.Imports, "quorate/internal/engine")
		for _, imported := range found.Imports {
			assert.NotRegexp(t, "^quorate/internal/storage", imported, transport)
		}
	}
}

// AC-57, AC-57a
func TestBothTransportsGiveTheSameAnswer(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("ada", "bob")
		id := w.Create(harness.At("review"), harness.Reviewers("ada", "bob"), harness.Approvers("ada")).ID
		ada := w.Session(id, "ada")

		overMCP, overREST := ada.Vote("approved", "Fine."), ada.Approve(id)
		assert.Equal(t, overMCP.Guards, overREST.Guards)
		assert.Equal(t, overMCP.Role, overREST.Decision.Role)
		all := w.AllDecisions(id)
		require.Len(t, all, 2)
		assert.Equal(t, all[0].ParticipantID, all[1].ParticipantID)
		assert.NotZero(t, all[0].SupersededAt)
	})
}
