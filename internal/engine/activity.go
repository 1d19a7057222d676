package engine

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"quorate/internal/api"
	"quorate/internal/api/paging"
	"quorate/internal/api/view"
)

// Activity lists a task's audit trail, oldest first.
func (e *Engine) Activity(ctx context.Context, caller *Caller, taskID string, page api.Page) (api.ActivityList, error) {
	t, err := e.read(ctx, caller, taskID)
	if err != nil {
		return api.ActivityList{}, err
	}
	lines, more, err := paging.Fill("activity", page, func(position string, n int) ([]paging.Row[api.Activity], bool, error) {
		version, seq, err := splitTrailPosition(position)
		if err != nil {
			return nil, false, err
		}
		entries, more, err := e.store.Journal(ctx, t.Head, version, n+1)
		var rows []paging.Row[api.Activity]
		for _, entry := range entries {
			t.UpgradeEntry(entry)
			for _, line := range view.Activity(entry) {
				if line.Seq > seq {
					seq = line.Seq
					rows = append(rows, paging.Row[api.Activity]{Position: trailPosition(entry.Version, seq), Item: &line})
				}
			}
			// Some entries have no lines, and must be passed all the same.
			rows = append(rows, paging.Row[api.Activity]{Position: trailPosition(entry.Version+1, seq)})
		}
		return rows, more && seq < t.Events, err
	})
	return api.ActivityList{Activity: lines, More: more}, err
}

// RecentActivity lists a task's audit trail, newest first.
func (e *Engine) RecentActivity(ctx context.Context, caller *Caller, taskID string, page api.Page) (api.ActivityList, error) {
	t, err := e.read(ctx, caller, taskID)
	if err != nil {
		return api.ActivityList{}, err
	}
	lines, more, err := paging.Fill("recent-activity", page, func(position string, n int) ([]paging.Row[api.Activity], bool, error) {
		version, seq, err := splitTrailPosition(cmp.Or(position, trailPosition(t.Version, t.Events+1)))
		if err != nil {
			return nil, false, err
		}
		// The table pages only forwards, but versions are consecutive, so entries can be read by key.
		var versions []int64
		for version = min(version, t.Version); version >= t.FirstVersion && len(versions) < n; version-- {
			versions = append(versions, version)
		}
		entries, err := e.store.Entries(ctx, t.Head, versions...)
		var rows []paging.Row[api.Activity]
		for _, entry := range entries {
			t.UpgradeEntry(entry)
			for _, line := range slices.Backward(view.Activity(entry)) {
				if line.Seq < seq {
					seq = line.Seq
					rows = append(rows, paging.Row[api.Activity]{Position: trailPosition(entry.Version, seq), Item: &line})
				}
			}
			rows = append(rows, paging.Row[api.Activity]{Position: trailPosition(entry.Version-1, seq)})
		}
		// Entries that are lost must be passed too.
		rows = append(rows, paging.Row[api.Activity]{Position: trailPosition(version, seq)})
		return rows, version >= t.FirstVersion && seq > 1, err
	})
	return api.ActivityList{Activity: lines, More: more}, err
}

// trailPosition names the entry to read next and the last line given, since a page may end inside an entry.
func trailPosition(version, seq int64) string { return fmt.Sprintf("%d.%d", version, seq) }

func splitTrailPosition(position string) (version, seq int64, err error) {
	versionText, seqText, _ := strings.Cut(position, ".")
	version, versionErr := paging.ParseCount(versionText)
	seq, seqErr := paging.ParseCount(seqText)
	return version, seq, cmp.Or(versionErr, seqErr)
}
