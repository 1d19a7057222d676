package waiting_test

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/internal/storage/table"
	"quorate/test/harness"
	"quorate/test/testenv"
)

// A wait that runs out answers with what it saw last. So a lost wake-up fails these stories, and none needs a clock.

// answer is what a request that may wait came back with.
type answer[T any] struct {
	value T
	pause time.Duration
	err   error
}

func inBackground[T any](answers chan answer[T], request func() (T, time.Duration, error)) chan answer[T] {
	if answers == nil {
		answers = make(chan answer[T], 1)
	}
	go func() {
		value, pause, err := request()
		answers <- answer[T]{value, pause, err}
	}()
	return answers
}

func awaitRun(ctx context.Context, worker harness.Actor, taskID string) func() (*api.Turn, time.Duration, error) {
	return func() (*api.Turn, time.Duration, error) {
		return worker.API.AwaitRun(ctx, api.RunClaim{TaskID: taskID, WaitSeconds: api.MaxWaitSeconds})
	}
}

func awaitWaiters(t *testing.T, server *harness.Server, n int) {
	t.Helper()
	harness.Await(t, fmt.Sprint(n, " requests wait"), func() bool { return server.Stack.Waiters.Count() == n })
}

// countInboxReads counts the looks at agents' inboxes, by the reads of one of their shards.
func countInboxReads(w *harness.Local) *atomic.Int64 {
	var looks atomic.Int64
	w.Table.Intercept(func(_ context.Context, call harness.Call) error {
		if harness.Reads("list#agent#")(call) && strings.HasSuffix(call.Keys[0].Partition, "#3") {
			looks.Add(1)
		}
		return nil
	})
	return &looks
}

// idleWorker starts a claim that has found its inbox empty, and waits.
func idleWorker(ctx context.Context, w *harness.Local, worker harness.Actor) chan answer[*api.Turn] {
	looks := countInboxReads(w)
	claim := inBackground(nil, awaitRun(ctx, worker, ""))
	w.Await("the worker has looked", func() bool { return looks.Load() > 0 })
	return claim
}

func requireTurn(t *testing.T, claim answer[*api.Turn], taskID string) {
	t.Helper()
	require.NoError(t, claim.err)
	require.NotNil(t, claim.value, "the claim was not woken")
	assert.Equal(t, taskID, claim.value.Run.TaskID)
	assert.Zero(t, claim.pause)
}

func TestAWaitingClaimGetsARunBeforeTheInboxShowsIt(t *testing.T) {
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("dev")
		claim := idleWorker(t.Context(), w, w.Worker("dev"))
		created := w.Create(harness.Assignee("dev"), harness.At("work"))

		got := <-claim
		requireTurn(t, got, created.ID)
		assert.True(t, got.value.CanWait)
	})
}

func TestWaitingClaimsGetTheRunsThatWereQueuedBeforeTheyCame(t *testing.T) {
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("dev")
		dev := w.Worker("dev")
		first, last := w.Create(harness.Assignee("dev"), harness.At("work")), w.Create(harness.Assignee("dev"), harness.At("work"))
		requireTurn(t, <-inBackground(nil, awaitRun(t.Context(), dev, "")), last.ID)

		// The server remembers one run that the inbox does not show yet. The others wait for the stream.
		claim := idleWorker(t.Context(), w, dev)
		w.Deliver()
		requireTurn(t, <-claim, first.ID)
	})
}

func TestARunQueuedDuringALookIsNotMissed(t *testing.T) {
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("dev")
		w.Table.Before(harness.Reads("list#agent#"), func() {
			_, err := w.API.CreateTask(t.Context(), harness.NewTask(harness.ID("t"), harness.Assignee("dev"), harness.At("work")))
			assert.NoError(t, err)
		})
		requireTurn(t, <-inBackground(nil, awaitRun(t.Context(), w.Worker("dev"), "")), "t")
	})
}

func TestAClaimCanWaitOnOneTask(t *testing.T) {
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("dev")
		dev, id := w.Worker("dev"), w.Create(harness.Assignee("dev"), harness.At("work")).ID
		first := dev.Claim(id)
		claim := inBackground(nil, awaitRun(t.Context(), dev, id))
		awaitWaiters(t, w.Server, 1)

		w.Create(harness.Assignee("dev"), harness.At("work"))
		harness.Must(first.API.GiveBack(t.Context(), id))(t)
		requireTurn(t, <-claim, id)
	})
}

func TestOneRunWakesOneOfManyIdleWorkers(t *testing.T) {
	t.Parallel()
	const workers, runs = 200, 20
	w := harness.NewLocal(t, testenv.SQLite(t))
	w.Agents("dev", "other")
	dev, other, looks := w.Worker("dev"), w.Worker("other"), countInboxReads(w)
	claims := make(chan answer[*api.Turn], 2*workers)
	for range workers {
		inBackground(claims, awaitRun(t.Context(), dev, ""))
		inBackground(claims, awaitRun(t.Context(), other, ""))
	}
	w.Await("all have looked", func() bool { return looks.Load() >= 2*workers })

	var created, claimed []string
	for range runs {
		created = append(created, w.Create(harness.Assignee("dev"), harness.At("work")).ID)
	}
	w.Deliver()
	for range runs {
		claim := <-claims
		require.NotNil(t, claim.value, claim.err)
		claimed = append(claimed, claim.value.Run.TaskID)
	}
	assert.ElementsMatch(t, created, claimed)
	awaitWaiters(t, w.Server, 2*workers-runs)
	assert.LessOrEqual(t, looks.Load(), int64(2*workers+2*runs), "a run wakes one worker when it is queued, and one when it is listed")
}

func TestAWorkerWhoseLookFailsPassesItsWakeUpOn(t *testing.T) {
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("dev")
		key := harness.Must(w.API.CreateKey(t.Context(), api.NewKey{Role: api.AgentRole, Subject: "dev"}))(t)
		revoked := idleWorker(t.Context(), w, w.As(key.Secret))
		next := idleWorker(t.Context(), w, w.Worker("dev"))

		// This server does not hear of a key that another revokes.
		require.NoError(t, w.Elsewhere(w.Actor).API.RevokeKey(t.Context(), key.ID))
		created := w.Create(harness.Assignee("dev"), harness.At("work"))
		assert.True(t, refusal.Unauthenticated.Is((<-revoked).err))
		requireTurn(t, <-next, created.ID)
	})
}

func TestAWaitEndsWithItsAccess(t *testing.T) {
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("dev", "idle", "kept")
		id := w.Create().ID
		cursor, _, err := w.API.AwaitTaskChange(t.Context(), id, "")
		require.NoError(t, err)
		key := harness.Must(w.API.CreateKey(t.Context(), api.NewKey{Role: api.AgentRole, Subject: "dev"}))(t)
		revoked, deleted := idleWorker(t.Context(), w, w.As(key.Secret)), idleWorker(t.Context(), w, w.Worker("idle"))
		kept, uma := idleWorker(t.Context(), w, w.Worker("kept")), w.Person("uma")
		disabled := inBackground(nil, func() (string, time.Duration, error) { return uma.API.AwaitTaskChange(t.Context(), id, cursor) })
		awaitWaiters(t, w.Server, 4)

		require.NoError(t, w.API.RevokeKey(t.Context(), key.ID))
		assert.True(t, refusal.Unauthenticated.Is((<-revoked).err))
		w.DeleteAgent("idle")
		assert.True(t, refusal.Unauthenticated.Is((<-deleted).err))
		harness.Must(w.API.PutPerson(t.Context(), "uma", api.PersonEdit{Disabled: new(true)}))(t)
		assert.True(t, refusal.Unauthenticated.Is((<-disabled).err))

		created := w.Create(harness.Assignee("kept"), harness.At("work"))
		w.Deliver()
		requireTurn(t, <-kept, created.ID)
	})
}

func TestARunClaimedForAClientThatHasGoneIsGivenBack(t *testing.T) {
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("dev")
		dev, id := w.Worker("dev"), w.Create(harness.Assignee("dev"), harness.At("work")).ID
		client, leave := context.WithCancel(t.Context())
		var request atomic.Pointer[context.Context]
		leaver := w.Through(dev, func(r *http.Request) { request.Store(new(r.Context())) })
		w.Table.Before(harness.Commits, func() {
			leave()
			<-(*request.Load()).Done()
		})
		require.ErrorIs(t, (<-inBackground(nil, awaitRun(client, leaver, id))).err, context.Canceled)

		w.Await("the run is queued again", func() bool { return w.Runs(id)[0].Attempt == 1 && w.Runs(id)[0].Status == api.Queued })
		assert.Zero(t, dev.Claim(id).Claimed.Run.Failures)
	})
}

func TestATasksCursorMovesWithEachChange(t *testing.T) {
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		id := w.Create().ID
		first, pause, err := w.API.AwaitTaskChange(t.Context(), id, "")
		require.NoError(t, err)
		assert.Zero(t, pause)
		change := inBackground(nil, func() (string, time.Duration, error) { return w.API.AwaitTaskChange(t.Context(), id, first) })
		awaitWaiters(t, w.Server, 1)

		w.Create()
		w.Deliver()
		harness.Must(w.API.EditTask(t.Context(), id, api.TaskEdit{Title: new("Renamed")}))(t)
		second := <-change
		require.NoError(t, second.err)
		require.NotEqual(t, first, second.value)

		change = inBackground(nil, func() (string, time.Duration, error) { return w.API.AwaitTaskChange(t.Context(), id, second.value) })
		awaitWaiters(t, w.Server, 1)
		require.NoError(t, w.API.DeleteTask(t.Context(), id))
		assert.True(t, refusal.NotFound.Is((<-change).err))
	})
}

func TestTheListsCursorMovesOnceTheListsShowAChange(t *testing.T) {
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		first, _, err := w.API.AwaitChange(t.Context(), "")
		require.NoError(t, err)
		change := inBackground(nil, func() (string, time.Duration, error) { return w.API.AwaitChange(t.Context(), first) })
		awaitWaiters(t, w.Server, 1)

		w.Create()
		w.Deliver()
		second := <-change
		assert.NotEqual(t, first, second.value)
		assert.Zero(t, second.pause)
		assert.Len(t, w.Tasks(api.TaskFilter{}), 1)

		foreign, pause, err := w.Elsewhere(w.Actor).API.AwaitChange(t.Context(), second.value)
		require.NoError(t, err)
		assert.NotEqual(t, second.value, foreign)
		assert.Positive(t, pause, "a client that goes from server to server must pause")
	})
}

func TestAWorkerHearsThatItsRunHasEnded(t *testing.T) {
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("dev")
		id := w.Create(harness.Assignee("dev"), harness.At("work")).ID
		turn := w.Worker("dev").Claim(id)
		end := inBackground(nil, func() (api.Run, time.Duration, error) { return turn.API.AwaitTurnEnd(t.Context(), id) })
		awaitWaiters(t, w.Server, 1)

		harness.Must(w.API.EditTask(t.Context(), id, api.TaskEdit{Title: new("Renamed")}))(t)
		w.Move(id, "backlog")
		ended := <-end
		require.NoError(t, ended.err)
		assert.Equal(t, api.Cancelled, ended.value.Status)
	})
}

// Each server follows the stream for itself, so the second finds the lists up to date, and must wake its waiters all the same.
func TestAWaiterHearsOfAnotherServersCommit(t *testing.T) {
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("dev")
		other := harness.Serve(t, w.Store)
		claim := idleWorker(t.Context(), w, w.Worker("dev"))

		created := w.Elsewhere(w.Actor).Create(harness.Assignee("dev"), harness.At("work"))
		changes := w.TakeChanges()
		require.Empty(t, harness.Must(other.Stack.Deliver(t.Context(), changes))(t))
		require.Empty(t, w.DeliverChanges(changes))
		requireTurn(t, <-claim, created.ID)
	})
}

func TestAServerThatDoesNotWaitSaysWhenToAskAgain(t *testing.T) {
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("dev")
		dev := w.Worker("dev")
		held := idleWorker(t.Context(), w, dev)
		w.Server.Stack.Waiters.Close()
		for _, claim := range []answer[*api.Turn]{<-held, <-inBackground(nil, awaitRun(t.Context(), dev, ""))} {
			assert.Equal(t, answer[*api.Turn]{pause: 2 * time.Second}, claim)
		}

		id := w.Create(harness.Assignee("dev"), harness.At("work")).ID
		assert.False(t, dev.Claim(id).Claimed.CanWait)
		first, _, _ := w.API.AwaitChange(t.Context(), "")
		second, pause, err := w.API.AwaitChange(t.Context(), first)
		require.NoError(t, err)
		assert.NotEqual(t, first, second, "it cannot know that nothing has changed")
		assert.Positive(t, pause)
	})
}

func TestAWaitRunsOutOrIsRefused(t *testing.T) {
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("dev")
		dev := w.Worker("dev")
		turn, pause, err := dev.API.AwaitRun(t.Context(), api.RunClaim{WaitSeconds: 1})
		assert.Equal(t, answer[*api.Turn]{}, answer[*api.Turn]{turn, pause, err})

		for _, seconds := range []int{-1, api.MaxWaitSeconds + 1} {
			_, _, err := dev.API.AwaitRun(t.Context(), api.RunClaim{WaitSeconds: seconds})
			assert.ErrorContains(t, err, "wait_seconds")
			assert.Equal(t, http.StatusBadRequest, w.Send(http.MethodGet, fmt.Sprint("/changes?wait_seconds=", seconds), nil).Status)
		}

		defer w.Table.Fail(harness.Reads("list#"), table.ErrUnavailable)()
		assert.True(t, refusal.Unavailable.Is((<-inBackground(nil, awaitRun(t.Context(), dev, ""))).err))
		awaitWaiters(t, w.Server, 0)
	})
}
