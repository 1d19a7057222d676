package stories

import (
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/cli/client"
	"quorate/test/harness"
	"quorate/test/testenv"
)

// pagedBy reads a list to its end, and requires that each page but the last be full, and the last not empty.
func pagedBy[P interface{ Next() string }, T any](t *testing.T, limit int, fetch func(api.Page) (P, error), items func(P) []T) (all []T) {
	t.Helper()
	full := limit
	if limit == 0 {
		full = limits.DefaultPageSize
	}
	for page, err := range client.Pages(limit, fetch) {
		require.NoError(t, err)
		require.NotEmpty(t, items(page))
		require.LessOrEqual(t, len(items(page)), full)
		if page.Next() != "" {
			require.Len(t, items(page), full)
		}
		all = append(all, items(page)...)
	}
	return all
}

func TestDecisionsAndActivityReadTheSameAtAnyPageSize(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("ada", "bob")
		id := w.Create(harness.At("review"), harness.Reviewers("ada", "bob"), harness.Approvers("ada", "bob")).ID
		ada, bob := w.Session(id, "ada"), w.Session(id, "bob")
		ada.Decide(id, "abstained", "1")
		bob.Decide(id, "approved", "2")
		w.SetSessionState(id, ada.ID, api.SessionRunning) // A commit with no line in the trail.
		bob.Decide(id, "approved", "3")
		ada.Decide(id, "approved", "4")
		bob.Decide(id, "abstained", "5")
		bob.Decide(id, "approved", "6")
		w.SetSessionState(id, bob.ID, api.SessionRunning)

		trail := harness.Must(w.API.Activity(t.Context(), id, api.Page{}))(t).Activity
		for i, line := range trail {
			assert.EqualValues(t, i+1, line.Seq)
		}
		assert.Equal(t, "task_created", trail[0].Action)
		assert.Equal(t, "task_decision_recorded", trail[len(trail)-1].Action)

		for _, limit := range []int{1, 2, 0} {
			for superseded, comments := range map[bool][]string{false: {"3", "4", "6"}, true: {"1", "2", "3", "4", "5", "6"}} {
				decisions := pagedBy(t, limit, func(p api.Page) (api.DecisionList, error) { return w.API.Decisions(t.Context(), id, superseded, p) },
					func(l api.DecisionList) []api.Decision { return l.Decisions })
				assert.Equal(t, comments, harness.Map(decisions, func(d api.Decision) string { return d.Comment }), "limit %d", limit)
			}
			assert.Equal(t, trail, pagedBy(t, limit, func(p api.Page) (api.ActivityList, error) { return w.API.Activity(t.Context(), id, p) },
				func(l api.ActivityList) []api.Activity { return l.Activity }), "limit %d", limit)

			recent := pagedBy(t, limit, func(p api.Page) (api.ActivityList, error) { return w.API.RecentActivity(t.Context(), id, p) },
				func(l api.ActivityList) []api.Activity { return l.Activity })
			slices.Reverse(recent)
			assert.Equal(t, trail, recent, "newest first, limit %d", limit)
		}

		cursor := harness.Must(w.API.Activity(t.Context(), id, api.Page{Limit: 1}))(t).NextCursor
		_, err := w.API.Decisions(t.Context(), id, false, api.Page{Cursor: cursor})
		assert.Contains(t, harness.Refused(t, refusal.Invalid, err), "cursor")
	})
}

func TestAHistoryLongerThanTheDefaultPageIsReadWhole(t *testing.T) {
	t.Parallel()
	// On SQLite alone, since moto slows down as a table grows.
	w := harness.NewLocal(t, testenv.SQLite(t))
	id := w.Create().ID
	var comments []string
	for i := range limits.DefaultPageSize + 2 {
		comments = append(comments, w.Decide(id, "noted", strconv.Itoa(i)).Decision.Comment)
	}

	decisions := pagedBy(t, 0, func(p api.Page) (api.DecisionList, error) { return w.API.Decisions(t.Context(), id, true, p) },
		func(l api.DecisionList) []api.Decision { return l.Decisions })
	assert.Equal(t, comments, harness.Map(decisions, func(d api.Decision) string { return d.Comment }))
	assert.Equal(t, len(decisions)-1, slices.IndexFunc(decisions, func(d api.Decision) bool { return d.SupersededAt.IsZero() }))
	assert.Equal(t, comments, harness.Map(w.Activity(id, "task_decision_recorded"), func(l harness.Line) string { return l.Decision.Comment }))
}
