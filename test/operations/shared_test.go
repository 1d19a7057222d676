//go:build integration

package operations

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"quorate/internal/api"
	"quorate/localstack"
	"quorate/test/harness"
	"quorate/test/testenv"
)

func TestTwoServersShareATableAndEitherMayStop(t *testing.T) {
	store := testenv.DynamoDB(t)
	first := harness.Serve(t, store)
	stopFirst := first.RunBackground(t)
	second := harness.Start(t, store.Reopen(), func(config *localstack.Config) { config.Secrets = first.Config.Secrets })
	a, b := harness.NewWorld(t, first.Admin), harness.NewWorld(t, second.Admin)
	a.Agents("dev", "ada")
	id := a.Create(harness.Assignee("dev"), harness.Reviewers("ada"), harness.At("review")).ID
	b.AwaitListed(api.TaskFilter{StepID: "review"}, id)
	token := a.Session(id, "ada").API.Credential

	stopFirst()
	b.As(token).Approve(id)

	b.AwaitListed(api.TaskFilter{StepID: "approval"}, id)
	assert.Len(t, b.Moves(id), 1)
}
