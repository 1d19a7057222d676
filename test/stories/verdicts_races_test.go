package stories

import (
	"context"
	"fmt"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/test/harness"
)

// ballot is a verdict on round 1 that has yet to be sent.
type ballot struct {
	voter harness.Actor
	word  string
}

func (b ballot) cast(ctx context.Context, taskID string) (api.Recorded, error) {
	return b.voter.API.Decide(ctx, taskID, api.Verdict{Decision: b.word, Comment: "I read it.", Round: 1})
}

// castAtOnce sends the ballots together. Each must succeed.
func castAtOnce(t *testing.T, taskID string, ballots ...ballot) []api.Recorded {
	t.Helper()
	answers := make([]api.Recorded, len(ballots))
	var voters errgroup.Group
	for i, b := range ballots {
		voters.Go(func() (err error) {
			answers[i], err = b.cast(t.Context(), taskID)
			return err
		})
	}
	require.NoError(t, voters.Wait())
	return answers
}

// castInTheWayOf lets a rival land on another instance between a ballot's read and its commit.
func castInTheWayOf(t *testing.T, w *harness.Local, taskID string, overtaken, rival ballot) (overtakenAnswer, rivalAnswer api.Recorded) {
	t.Helper()
	rival.voter = w.Elsewhere(rival.voter)
	landed := make(chan api.Recorded, 1)
	w.Table.Before(harness.Commits, func() {
		answer, err := rival.cast(t.Context(), taskID)
		assert.NoError(t, err)
		landed <- answer
	})
	// It names no round, so it is bound by what it read.
	return overtaken.voter.Decide(taskID, overtaken.word, "I read it."), <-landed
}

func reenterReview(t *testing.T, admin harness.Actor, id string) func() {
	return func() {
		for _, step := range []string{"work", "review"} {
			_, err := admin.API.Move(t.Context(), id, api.ManualMove{StepID: step})
			assert.NoError(t, err)
		}
	}
}

func panelVotesAtOnce(t *testing.T, w *harness.World, size int, word string) (taskID string, counted int) {
	t.Helper()
	names := make([]string, size)
	for i := range names {
		names[i] = fmt.Sprint("reviewer-", i)
	}
	w.Agents(names...)
	id := w.Create(harness.At("review"), harness.Reviewers(names...)).ID
	answers := castAtOnce(t, id, harness.Map(names, func(name string) ballot { return ballot{w.Session(id, name).Actor, word} })...)

	movers := 0
	for _, answer := range answers {
		if answer.TransitionApplied {
			movers++
		}
		if answer.Counted {
			counted++
		}
	}
	assert.Equal(t, 1, movers)
	assert.ElementsMatch(t, harness.Map(answers, func(r api.Recorded) api.Decision { return r.Decision }), w.Decisions(id))
	return id, counted
}

// AC-28, AC-66. It is not parallel, since the last voter waits for all the others within one request's deadline.
func TestThirtyTwoVotersAtOnceMakeOneMove(t *testing.T) {
	harness.Each(t, func(t *testing.T, w *harness.World) {
		id, counted := panelVotesAtOnce(t, w, 32, "approved")
		assert.Equal(t, 32, counted)
		assert.Equal(t, []string{"review > approval (quorum)"}, w.Moves(id))
	})
}

// Field case: eight reviewers reject at once. AC-46
func TestEightRejectionsAtOnceMakeOneMove(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		id, counted := panelVotesAtOnce(t, w, 8, "rejected")
		assert.Equal(t, 1, counted)
		assert.Equal(t, []string{"review > work (quorum)"}, w.Moves(id))
	})
}

// Field case: one decider approves and rejects at the same moment. AC-29
func TestOfOneDecidersRivalVerdictsTheListedOneIsCounted(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("ada", "bob")
		flow := w.Push(reviewGate("no-veto", onQuorum("all_approve", "done")))
		for _, c := range []struct {
			flow, first, second, listed string
			approvals                   int
		}{
			{flow, "approved", "rejected", "ada rejected", 0},
			{flow, "rejected", "approved", "ada approved", 1},
			// Here the rejection ends the round, so the approval is late.
			{"office-default", "rejected", "approved", "ada rejected", 0},
		} {
			id := w.Create(harness.On(c.flow), harness.At("review"), harness.Reviewers("ada", "bob")).ID
			ada := w.Session(id, "ada").Actor

			second, _ := castInTheWayOf(t, w, id, ballot{ada, c.second}, ballot{ada, c.first})
			assert.Equal(t, []string{c.listed}, standing(w.World, id))
			assert.Equal(t, c.approvals, second.Guards[0].ReceivedCount)
			assert.Len(t, w.AllDecisions(id), 2)
		}
	})
}

// Field case: a veto races the last approval. AC-36, AC-37, AC-46, AC-48
func TestAVetoThatRacesTheLastApprovalWinsOrIsToldItLost(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("ada")
		veto := ballot{w.Person("maya"), "changes_requested"}
		for step, vetoIsFirst := range map[string]bool{"work": true, "approval": false} {
			id := w.Create(harness.At("review"), harness.Reviewers("ada"), harness.Approvers("ada")).ID
			first, second := ballot{w.Session(id, "ada").Actor, "approved"}, veto
			if vetoIsFirst {
				first, second = second, first
			}

			loser, winner := castInTheWayOf(t, w, id, second, first)
			assert.True(t, winner.TransitionApplied)
			assert.False(t, loser.TransitionApplied || loser.Counted)
			assert.Contains(t, loser.Note, "too late")
			assert.Equal(t, "review", loser.Decision.StepID)
			assert.Equal(t, winner.Guards, loser.Guards)
			assert.Equal(t, []api.Decision{winner.Decision, loser.Decision}, w.Decisions(id))
			assert.Equal(t, step, w.Reevaluate(id).StepID, "the loser is not counted at the new step")
		}
	})
}

// AC-37: a step id alone could not tell these two rounds apart.
func TestAVerdictOvertakenByARoundTripIsLate(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("ada")
		id := w.Create(harness.At("review"), harness.Reviewers("ada")).ID
		ada, admin := w.Session(id, "ada"), w.Elsewhere(w.Actor)
		w.Table.Before(harness.Commits, reenterReview(t, admin, id))

		vote := ada.Vote("approved", "The first draft was fine.")
		assert.False(t, vote.TransitionApplied)
		assert.Contains(t, vote.Note, `moved on from what was judged at step "review"`)
		assert.Zero(t, w.Snapshot(id).Guards[0].ReceivedCount)
	})
}

func TestALateVerdictThatReadsAStaleRoundDropsNoOther(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("ada", "bob")
		id := w.Create(harness.At("review"), harness.Reviewers("ada", "bob")).ID
		ada, bob := w.Session(id, "ada"), w.Session(id, "bob")
		w.Move(id, "work")

		castAtOnce(t, id, ballot{ada.Actor, "rejected"})
		w.Table.RepeatBatch()
		castAtOnce(t, id, ballot{bob.Actor, "approved"})

		assert.Equal(t, []string{"ada rejected", "bob approved"}, standing(w.World, id))
	})
}

func TestAVerdictNeverLandsOnANewTaskOfTheSameID(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		request := []harness.TaskOption{harness.ID("release"), harness.At("approval"), harness.Approvers("@maya")}
		w.Create(request...)
		maya, admin := w.Person("maya"), w.Elsewhere(w.Actor)
		w.Table.Before(harness.Commits, func() {
			assert.NoError(t, admin.API.DeleteTask(t.Context(), "release"))
			_, err := admin.API.CreateTask(t.Context(), harness.NewTask(request...))
			assert.NoError(t, err)
		})

		_, err := maya.API.Approve(t.Context(), "release", api.Approval{})
		harness.Refused(t, refusal.NotFound, err)
		assert.Equal(t, "approval", w.Task("release").StepID)
	})
}

// Field case: a task is read just as it re-enters a gate. The re-entry is tried before each read that the request makes.
func TestAReaderNeverSeesTheNewRoundWithTheOldVerdicts(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("ada")
		maya, admin := w.Person("maya"), w.Elsewhere(w.Actor)
		var roundsSeen []int
		for _, nth := range []int64{1, 2} {
			id := w.Create(harness.At("review"), harness.Reviewers("ada", "@maya")).ID
			maya.Approve(id)
			var reads atomic.Int64
			w.Table.Before(func(c harness.Call) bool { return harness.Reads("task#"+id)(c) && reads.Add(1) == nth }, reenterReview(t, admin, id))

			task := w.Task(id)
			approvalsIn := map[int]int{1: 1, 3: 0}
			assert.Equal(t, approvalsIn[task.Round], task.Quorum.Guards[0].ReceivedCount)
			roundsSeen = append(roundsSeen, task.Quorum.Round)
		}
		assert.Equal(t, []int{3, 1}, roundsSeen)

		id := w.Create(harness.At("review"), harness.Reviewers("ada")).ID
		maya.RequestChanges(id, "It leaks.")
		commits := w.Table.CommitCount()
		assert.Zero(t, w.Move(id, "review").Quorum.Guards[1].ReceivedCount)
		assert.Equal(t, commits+1, w.Table.CommitCount(), "arriving and clearing are one commit, so there is no moment between them")
	})
}
