//go:build integration

package lambda_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/test/harness"
	"quorate/test/testenv/oidctest"
)

func TestAPersonSignsInBehindTheStageAndVotesAtAnotherFunction(t *testing.T) {
	stack, w := deploy(t)
	provider := oidctest.Start(t)
	stack.Configure(`sign_in: {issuer: "` + provider.URL + `", client_id: ` + oidctest.ClientID + `, client_secret: ` + oidctest.ClientSecret +
		`, roles: {user: [staff]}, groups: {backend: staff}}`)
	w.Push("{id: w, steps: [{id: work}, {id: review, gate: {require: [{groups: [backend], count: 1}]}}, {id: done}]}")
	task := w.Create(harness.On("w"), harness.At("review")).ID

	mira := w.As(harness.Must(provider.SignIn(t, w.API, oidctest.User("1", "mira", "staff")))(t).Secret)
	assert.True(t, mira.Approve(task).TransitionApplied)
	require.NoError(t, mira.API.SignOut(t.Context()))
	_, err := mira.API.Snapshot(t.Context(), task)
	harness.Refused(t, refusal.Unauthenticated, err)
}

func TestTheSweepRemovesAnExpiredKeyAndTheNoteOfItsUse(t *testing.T) {
	stack, w := deploy(t)
	w.Agents("ada")
	worker := w.Worker("ada")
	harness.Must(worker.API.Me(t.Context()))(t)
	require.NoError(t, w.API.DeleteAgent(t.Context(), "ada"))
	w.Agents("bob")
	harness.Must(w.API.CreateKey(t.Context(), api.NewKey{Role: api.AgentRole, Subject: "bob", ExpiresAt: time.Now().Add(3 * time.Second)}))(t)
	w.Await("only the admin's key and the revoked one are left", func() bool {
		harness.Must(stack.Invoke("sweep", []byte("{}")))(t)
		return len(harness.Must(w.API.Keys(t.Context(), api.Page{}))(t).Keys) == 2
	})
	assert.NotContains(t, stack.Logs.String(), "were not saved")
}
