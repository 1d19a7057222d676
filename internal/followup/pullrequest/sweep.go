package pullrequest

import (
	"context"
	"maps"
	"slices"
	"time"

	"quorate/internal/followup/outbox"
	"quorate/internal/forge"
)

const (
	// settleTime is how long a pull request must have looked the same before a read of it is taken for the last.
	// A forge's times have whole seconds, and its lists can trail its webhooks.
	settleTime = 3 * time.Second
	// checkedPerSweep is how many statuses that are no success a sweep checks, if the repository has changed.
	checkedPerSweep = 10
)

// sweep returns a job for each pull request that is not in line, and for each that is released.
// Those can be merged, and neither a dismissal nor another's status shows in any list.
func (v *visit) sweep(ctx context.Context) (messages []outbox.Message, err error) {
	last, err := v.Ledger.Bookmark(ctx, v.repository)
	if err != nil {
		return nil, err
	}
	recent, err := v.Forge.RecentPullRequests(ctx, v.repository, last.since())
	if err != nil {
		return nil, err
	}
	next := last.after(recent, v.now())
	changed := next.Digest != last.Digest
	if changed {
		if err := v.noteChanges(ctx, recent, next.Start, last.since()); err != nil {
			return nil, err
		}
	}
	records, err := v.Ledger.Records(ctx, v.repository)
	if err != nil {
		return nil, err
	}

	ask := func(hint forge.Hint, verify bool) {
		hint.Repository = v.repository
		messages = append(messages, v.message(job{Hint: hint, Verify: verify, Swept: true}))
	}
	var unreleased []Record
	for _, record := range records {
		t, err := v.Engine.Load(ctx, record.TaskID)
		inLine := err == nil && record.Finished && record.TaskVersion == t.Version && record.ReadAt.Sub(record.SeenAt) >= settleTime
		// A release that has no success waits for another pull request with the same commit, which may have gone.
		if verify := inLine && record.Status.State == forge.Success; !inLine || verify || record.Released {
			ask(forge.Hint{Number: record.Number}, verify)
		} else {
			unreleased = append(unreleased, record)
		}
	}
	if slices.ContainsFunc(records, func(record Record) bool { return record.MayBeQueued }) {
		ask(forge.Hint{MergeQueue: true}, false)
	}
	if !changed {
		return messages, nil
	}
	for _, record := range inTurn(unreleased, last.Checked) {
		ask(forge.Hint{Commit: record.Commit}, false)
		next.Checked = record.Number
	}
	return messages, v.Ledger.KeepBookmark(ctx, v.repository, next)
}

// inTurn returns the records whose turn it is to be checked, after the one with that number.
func inTurn(records []Record, last int) []Record {
	slices.SortFunc(records, func(a, b Record) int { return a.Number - b.Number })
	first := max(slices.IndexFunc(records, func(record Record) bool { return record.Number > last }), 0)
	return slices.Concat(records[first:], records[:first])[:min(len(records), checkedPerSweep)]
}

// noteChanges leaves an unfinished record of each pull request that differs from its record, or was merged unseen since the start.
// Every later sweep then asks for it, though the forge's list has moved on.
func (v *visit) noteChanges(ctx context.Context, recent []forge.PullRequest, start, since time.Time) error {
	records, err := v.Ledger.Records(ctx, v.repository)
	if err != nil {
		return err
	}
	open, err := v.Forge.OpenPullRequests(ctx, v.repository)
	if err != nil {
		return err
	}
	taskIDs, digests := map[int]string{}, map[int]string{}
	for _, pr := range open {
		taskIDs[pr.Number], digests[pr.Number] = v.taskID(pr), digestOf(pr)
	}
	for _, record := range records {
		if taskIDs[record.Number] = record.TaskID; !record.Finished || record.Digest == digests[record.Number] {
			delete(taskIDs, record.Number)
		}
	}
	for _, pr := range recent {
		if !pr.MergedAt.After(start) || pr.UpdatedAt.Before(since) {
			continue
		}
		t, err := v.Engine.Load(ctx, v.taskID(pr))
		if err != nil {
			return err
		}
		if !t.Deleted && (t.PullRequest == nil || t.PullRequest.State != stateOf(pr)) {
			taskIDs[pr.Number] = v.taskID(pr)
		}
	}
	if len(taskIDs) == 0 {
		return nil
	}
	return v.exclusively(ctx, v.repository, func() error {
		for _, number := range slices.Sorted(maps.Keys(taskIDs)) {
			record, err := v.Ledger.Record(ctx, v.repository, number)
			if err != nil {
				return err
			}
			record.Number, record.TaskID, record.Finished = number, taskIDs[number], false
			if err := v.Ledger.Keep(ctx, v.repository, record); err != nil {
				return err
			}
		}
		return nil
	})
}
