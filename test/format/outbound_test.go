package format_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/followup/notice"
	"quorate/internal/followup/outbox"
	"quorate/internal/forge"
	"quorate/internal/storage/forgeledger"
	"quorate/internal/storage/table"
	"quorate/localstack"
	"quorate/test/harness"
	"quorate/test/testenv/forgetest"
)

const pullRequestID, channel = "pr:git:1", "channel"

// outside is a forge and a channel, which a stack calls only when it is told to.
type outside struct {
	*forgetest.Forge
	box *outbox.Outbox
	// posts are the subjects that the channel has taken. It refuses them while it has a refusal.
	posts   []string
	refusal error
}

// connect gives the forge a pull request that one of its two owners has approved.
func connect(stack *localstack.Stack, items table.Table) *outside {
	o := &outside{Forge: &forgetest.Forge{Owners: "* @maya\n/docs/ @noor\n"}, box: stack.Outbox}
	o.GatedBy(stack, items, "owned")
	pr := o.Open("stranger")
	pr.Paths, pr.Fork = []string{"basket.go", "docs/basket.md"}, true
	o.Review(pr, "maya", true)
	o.Review(pr, "passerby", false)

	writer := notice.Writer{Engine: stack.Engine, Directory: stack.Directory, Outbox: stack.Outbox, Topics: notice.Topics}
	receiver := writer.InChannel(func(_ context.Context, n notice.Notice) error {
		if o.refusal == nil {
			o.posts = append(o.posts, n.Subject)
		}
		return o.refusal
	})
	receiver.Name = channel
	stack.Outbox.Register(receiver)
	return o
}

func (o *outside) attemptPost(t *testing.T) {
	waiting, _, err := o.box.Ledger.Waiting(t.Context(), channel, 1)
	require.NoError(t, err)
	require.NotEmpty(t, waiting)
	require.NoError(t, o.box.Attempt(t.Context(), waiting[0]))
}

// callOutside uses a stack of its own, so that the story's background leaves its messages waiting.
func (s *story) callOutside() {
	s.Deliver()
	ctx, stack := s.t.Context(), localstack.New(s.Server.Config)
	o := connect(stack, s.Table)
	for _, person := range []string{"maya", "noor"} {
		harness.Must(s.API.PutPerson(ctx, person, api.PersonEdit{Logins: map[string]string{"git": person}}))(s.t)
	}
	s.Push("{id: owned, steps: [{id: work}, {id: review, gate: {pass_if_none_apply: true, require: [{codeowners: true}]}}, {id: done}]}")
	s.Clock.Advance(time.Hour - s.Clock.Now().Sub(s.Clock.Now().Truncate(time.Hour)))
	o.box.Tick(ctx)
	for forgetest.Attempt(s.t, o.box) {
	}
	s.Deliver()
	s.Create(harness.ID("to-post"), harness.At("approval"), harness.Approvers("@maya"))
	require.Empty(s.t, harness.Must(stack.Deliver(ctx, s.TakeChanges()))(s.t))
	waiting, _, err := o.box.Ledger.Waiting(ctx, channel, 1)
	require.NoError(s.t, err)
	for id, refusal := range map[string]error{"posted": nil, "given-up": outbox.GiveUp(errors.New("it is gone"))} {
		m := waiting[0]
		m.ID, o.refusal = id, refusal
		require.NoError(s.t, o.box.Attempt(ctx, m))
	}

	require.NoError(s.t, o.box.Hook(ctx, "git", nil, []byte("1")))
	harness.Must(forgeledger.Ledger{Table: s.Table, Forge: "git"}.Lock(ctx, forgetest.Repository, s.Clock.Now(), time.Second))(s.t)
}

func (o opened) assertWaitingMessagesAreDelivered(t *testing.T) {
	outside := connect(o.server.Stack, o.table)
	outside.Review(outside.PullRequests[0], "noor", true)
	require.True(t, forgetest.Attempt(t, outside.box))
	assert.Equal(t, forge.Success, outside.Statuses[outside.PullRequests[0].Head].State, "the stored approval counts with the new one")
	assert.Len(t, o.Activity(pullRequestID, "task_decision_recorded"), 2)

	outside.attemptPost(t)
	assert.Regexp(t, `^\[Review needed: `, outside.posts)
	assert.Equal(t, 1, harness.Must(o.API.RetryReceiver(t.Context(), channel))(t).Count)
}
