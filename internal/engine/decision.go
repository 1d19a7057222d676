package engine

import (
	"context"
	"maps"
	"slices"
	"strconv"

	"quorate/internal/api"
	"quorate/internal/api/paging"
	"quorate/internal/api/view"
	"quorate/internal/identity"
	"quorate/internal/task"
)

// Record stores a verdict, and in the same commit makes the move that it causes.
func (e *Engine) Record(ctx context.Context, caller *Caller, taskID string, vote *task.Vote) (api.Recorded, error) {
	done, err := e.permit(ctx, caller, identity.Voters, "record a verdict", taskID, vote)
	if err != nil {
		return api.Recorded{}, err
	}
	return view.Recorded(done), nil
}

// Snapshot says whether a task waits, for whom, and why. It writes, logs and counts nothing.
func (e *Engine) Snapshot(ctx context.Context, caller *Caller, taskID string) (api.Snapshot, error) {
	t, err := e.read(ctx, caller, taskID)
	if err != nil {
		return api.Snapshot{}, err
	}
	viewer, err := e.viewer(ctx, caller, t)
	return view.Snapshot(t, viewer), err
}

// Decisions lists the verdicts of each step's latest round, oldest first.
// It follows pointers to them, so its cost does not grow with the history.
func (e *Engine) Decisions(ctx context.Context, caller *Caller, taskID string, superseded bool, page api.Page) (api.DecisionList, error) {
	t, err := e.read(ctx, caller, taskID)
	if err != nil {
		return api.DecisionList{}, err
	}
	return e.decisions(ctx, t, superseded, page)
}

func (e *Engine) decisions(ctx context.Context, t task.Task, superseded bool, page api.Page) (api.DecisionList, error) {
	rounds, err := e.latestRounds(ctx, t)
	if err != nil {
		return api.DecisionList{}, err
	}
	counted := map[int64]bool{}
	for _, round := range rounds {
		for _, ballot := range round.Ballots {
			counted[ballot.Version] = ballot.Stands()
		}
	}
	decisions, more, err := paging.Fill("decisions", page, func(position string, n int) ([]paging.Row[api.Decision], bool, error) {
		after, err := paging.ParseCount(position)
		if err != nil {
			return nil, false, err
		}
		supersededAt, err := e.verdictsAfter(ctx, t.Head, rounds, superseded, after, n+1)
		if err != nil {
			return nil, false, err
		}
		versions := slices.Sorted(maps.Keys(supersededAt))
		entries, err := e.store.Entries(ctx, t.Head, versions[:min(n, len(versions))]...)
		return paging.RowsOf(entries, func(entry *task.Entry) (string, *api.Decision) {
			decision := view.Decision(entry)
			decision.Counted = counted[entry.Version]
			if at := supersededAt[entry.Version]; at != 0 {
				decision.SupersededAt = at.Time()
			}
			return strconv.FormatInt(entry.Version, 10), &decision
		}), len(versions) > n, err
	})
	return api.DecisionList{Decisions: decisions, More: more}, err
}

func (e *Engine) latestRounds(ctx context.Context, t task.Task) ([]*task.Round, error) {
	var closed []int
	for _, visit := range t.Visits {
		if visit.LastRound != t.Round {
			closed = append(closed, visit.LastRound)
		}
	}
	rounds, err := e.store.Rounds(ctx, t.Head, closed...)
	return append(rounds, &task.Round{Number: t.Round, Ballots: t.CountedBallots()}), err
}

// verdictsAfter maps the journal versions of the rounds' verdicts to when each was superseded, or 0.
// It holds at least the first n of them.
func (e *Engine) verdictsAfter(ctx context.Context, head *task.Head, rounds []*task.Round, superseded bool, after int64, n int) (map[int64]task.Instant, error) {
	found := map[int64]task.Instant{}
	for _, round := range rounds {
		for _, ballot := range round.Ballots {
			if ballot.Version > after {
				found[ballot.Version] = 0
			}
		}
		if !superseded || len(round.Ballots) == 0 {
			continue
		}
		marks, err := e.store.Supersessions(ctx, head, round.Number, after, n)
		if err != nil {
			return nil, err
		}
		for _, mark := range marks {
			// A mark newer than the head was read would hide a verdict and not show its successor.
			if mark.At <= head.UpdatedAt {
				found[mark.Version] = mark.At
			}
		}
	}
	return found, nil
}
