package pullrequests

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/followup/pullrequest"
	"quorate/internal/forge"
	"quorate/localstack"
	"quorate/test/harness"
	"quorate/test/testenv"
	"quorate/test/testenv/forgetest"
)

var seeds = flag.Uint64("seeds", 6, "how many runs of the model to make")

var reviewers = []string{"mira", "omar"}

// model is a forge on which people act at random. It knows from their reviews alone what may be merged: a head that both have approved.
type model struct {
	*harness.Local
	t      *testing.T
	forge  *forgetest.Forge
	random *rand.Rand
	clock  *seededClock
}

// seededClock takes the machine's time and chance out of a run, so that a seed repeats it.
type seededClock struct {
	harness.Clock
	elapsed, draws atomic.Int64
}

func (c *seededClock) Advance(d time.Duration) { c.elapsed.Add(int64(d)) }

func (c *seededClock) Now() time.Time {
	return time.Date(2026, time.June, 1, 0, 0, 0, 0, time.UTC).Add(time.Duration(c.elapsed.Add(int64(time.Microsecond))))
}

func (c *seededClock) Random() uint64 { return rand.NewPCG(uint64(c.draws.Add(1)), 1).Uint64() }

func newModel(t *testing.T, seed uint64) *model {
	store := testenv.SQLite(t)
	m := &model{&harness.Local{Table: &harness.Table{Table: store.Table}}, t, &forgetest.Forge{}, rand.New(rand.NewPCG(seed, 0)), &seededClock{}}
	m.Server = harness.Serve(t, store, func(config *localstack.Config) { config.Table, config.Environment = m.Table, m.clock })
	m.World, m.Logs = harness.NewWorld(t, m.Server.Admin), m.Server.Logs
	return m
}

func TestWhateverIsLostOrFailsOnlyAnApprovedCommitGetsASuccess(t *testing.T) {
	t.Parallel()
	for seed := range *seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			m := newModel(t, seed)
			m.forge.GatedBy(m.Server.Stack, m.Table, "pr")
			for _, person := range append([]string{"ada"}, reviewers...) {
				harness.Must(m.API.PutPerson(t.Context(), person, api.PersonEdit{Logins: map[string]string{"git": person}}))(t)
			}
			m.Push("{id: pr, steps: [{id: work}, {id: review, gate: {require: [{people: [mira, omar]}]}}, {id: done}]}")
			m.sweep()
			successes := 0
			m.forge.Posted = func(commit string, status forge.Status) {
				if status.State == forge.Success {
					successes++
					m.requireEarned(commit)
				}
			}
			for range 4 {
				m.forge.Fault = m.failSometimes
				for range 25 {
					m.step()
				}
				m.forge.Fault = nil
				m.requireRecovery()
			}
			assert.NotZero(t, successes, "the seed shows nothing")
		})
	}
}

func (m *model) failSometimes() error {
	if m.random.IntN(12) == 0 {
		return errors.New("the forge did not answer")
	}
	return nil
}

// step does one thing on the forge, sends up to two hints of it, and lets Quorate do some of its work.
func (m *model) step() {
	m.clock.Advance(2 * time.Second)
	live := slices.DeleteFunc(slices.Clone(m.forge.PullRequests), func(pr *forgetest.PullRequest) bool { return pr.State == forge.Merged })
	if len(live) < 2 {
		live = []*forgetest.PullRequest{m.forge.Open("ada")}
	}
	pr := live[m.random.IntN(len(live))]
	switch choice := m.random.IntN(20); {
	case pr.State == forge.Closed:
		m.forge.SetState(pr, forge.Open)
	case choice < 3:
		m.forge.Push(pr)
	case choice < 14:
		m.forge.Review(pr, reviewers[choice%2], choice > 3)
	case choice < 17 && len(pr.Reviews) > 0:
		pr.Reviews[len(pr.Reviews)-1].Dismissed = true
	case choice == 17:
		m.forge.SetState(pr, forge.Closed)
	case choice == 18:
		m.forge.SetState(pr, forge.Merged)
	default:
		m.sweep()
	}
	for range m.random.IntN(3) {
		require.NoError(m.t, m.Server.Stack.Outbox.Hook(m.t.Context(), "git", nil, fmt.Append(nil, pr.Number)))
	}
	m.work(m.random.IntN(5))
}

func (m *model) work(attempts int) {
	for m.Deliver(); attempts > 0 && forgetest.Attempt(m.t, m.Server.Stack.Outbox); attempts-- {
		m.Deliver()
	}
}

func (m *model) sweep() {
	now := m.clock.Now()
	m.clock.Advance(now.Add(pullrequest.SweepEvery).Truncate(pullrequest.SweepEvery).Sub(now))
	m.Server.Stack.Outbox.Tick(m.t.Context())
	m.work(200)
}

// approved reports whether each reviewer's last word on the head is an approval that stands.
func approved(pr *forgetest.PullRequest) bool {
	approves := map[string]bool{}
	for _, review := range pr.Reviews {
		if review.Commit == pr.Head {
			approves[review.Reviewer.Login] = review.Approves && !review.Dismissed
		}
	}
	return approves["mira"] && approves["omar"]
}

func (m *model) taskOf(pr *forgetest.PullRequest) api.Task {
	return m.Task(fmt.Sprint("pr:git:", pr.ID))
}

// requireEarned holds a merged pull request only to its task, since its reviews are not read again.
func (m *model) requireEarned(commit string) {
	at := slices.IndexFunc(m.forge.PullRequests, func(pr *forgetest.PullRequest) bool { return pr.Head == commit })
	require.GreaterOrEqual(m.t, at, 0, "%s has a success, and is no head", commit)
	pr := m.forge.PullRequests[at]
	require.True(m.t, pr.State == forge.Merged || pr.State == forge.Open && approved(pr), "%s has a success: %+v", commit, pr)
	release := m.taskOf(pr).Release
	require.True(m.t, release != nil && release.Revision == commit, "%s has a success, and the release is %+v", commit, release)
}

// requireRecovery sends no hint.
func (m *model) requireRecovery() {
	m.sweep()
	m.sweep()
	for commit, status := range m.forge.Statuses {
		if status.State == forge.Success {
			m.requireEarned(commit)
		}
	}
	for _, pr := range m.forge.PullRequests {
		status := m.forge.Statuses[pr.Head]
		switch pr.State {
		case forge.Open:
			require.NotZero(m.t, status, "%+v", pr)
			require.Equal(m.t, approved(pr), status.State == forge.Success, "%+v: %+v", status, pr)
		case forge.Merged:
			shown := m.taskOf(pr)
			require.Equal(m.t, "merged", shown.PullRequest.State)
			require.Equal(m.t, shown.Release == nil, slices.Contains(shown.Quorum.Attention, api.Attention{Code: api.MergedUnreleased}))
		}
	}
}
