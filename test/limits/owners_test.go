package limits_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/base/limits"
	"quorate/internal/task"
	"quorate/test/harness"
	"quorate/test/testenv"
	"quorate/test/testenv/forgetest"
)

// Each of the most paths with owners of their own is owned by all of the most owners but one.
func TestAPullRequestWithTheMostOwnersKeepsItsHeadAndItsRepliesSmall(t *testing.T) {
	t.Parallel()
	const id = "pr:git:1"
	g := &giant{Local: harness.NewLocal(t, testenv.SQLite(t)), t: t, random: rand.New(rand.NewPCG(1, 1))}
	host := &forgetest.Forge{}
	host.GatedBy(g.Server.Stack, g.Table, "owned")
	g.Push("{id: owned, steps: [{id: work}, {id: review, gate: {pass_if_none_apply: true, require: [{codeowners: true}]}}, {id: done}]}")
	pr := host.Open("ada")
	var owners []string
	for i := range limits.MaxParticipants {
		login := fmt.Sprint("owner", i)
		harness.Must(g.API.PutPerson(t.Context(), login+g.letters(10), api.PersonEdit{Logins: map[string]string{"git": login}}))(t)
		owners = append(owners, "@"+login)
	}
	pr.Paths = numbered(len(owners), func(string) string { return g.letters(100) })
	for i, path := range pr.Paths {
		host.Owners += path + " " + strings.Join(task.Without(owners, owners[i:i+1]), " ") + "\n"
	}
	follow := func() api.Task {
		require.NoError(t, g.Server.Stack.Outbox.Hook(t.Context(), "git", nil, []byte("1")))
		require.True(t, forgetest.Attempt(t, g.Server.Stack.Outbox))
		return g.Task(id)
	}

	host.Review(pr, "owner0", true)
	assert.Len(t, follow().Quorum.Requirements[0].AllOf, len(owners))
	t.Log("the head has", g.headBytes(id), "bytes")
	assert.Less(t, g.headBytes(id), 40<<10)
	assertFitsLambda(t, "the task", g.Send(http.MethodGet, "/tasks/"+id, nil))
	host.Review(pr, "owner1", true)
	assert.Equal(t, api.OutcomeReleased, follow().Outcome)

	host.Owners = "* @extra " + strings.Join(owners, " ")
	assert.Contains(t, follow().Quorum.Requirements[0].Why, "past the limit of 100 owners")
}
