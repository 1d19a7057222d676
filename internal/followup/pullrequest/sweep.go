package pullrequest

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"quorate/internal/followup/outbox"
	"quorate/internal/forge"
)

// settleTime is how long a pull request must have looked the same before a read of it is taken for the last.
// A forge's times have whole seconds, and its lists can trail its webhooks.
const settleTime = 3 * time.Second

// sweep asks for a look at each gated repository.
func (r *Reconciler) sweep(ctx context.Context) (messages []outbox.Message, err error) {
	repositories, err := r.repositories(ctx)
	for _, name := range repositories {
		messages = append(messages, r.message(job{Repository: name, Swept: true}))
	}
	return messages, err
}

// repositories returns those that are gated. If the forge cannot list its own, it still returns those that the settings name in full.
func (r *Reconciler) repositories(ctx context.Context) (_ []string, err error) {
	repositories, patterned := map[string]bool{}, false
	for name := range r.Workflows {
		if strings.ContainsAny(name, `*?[\`) {
			patterned = true
		} else {
			repositories[strings.ToLower(name)] = true
		}
	}
	if patterned {
		var all []string
		all, err = r.Forge.Repositories(ctx)
		for _, name := range all {
			if r.workflowOf(name) != "" {
				repositories[strings.ToLower(name)] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(repositories)), err
}

// sweep returns a job for each pull request that differs from its record, and for each that is released.
// Those can be merged, and neither a dismissal nor another's status need show in the list.
func (v *visit) sweep(ctx context.Context) (messages []outbox.Message, err error) {
	records, err := v.Ledger.Records(ctx, v.repository)
	if err != nil {
		return nil, err
	}
	open, err := v.Forge.OpenPullRequests(ctx, v.repository)
	if err != nil {
		return nil, err
	}
	ask := func(hint forge.Hint, verify bool) {
		hint.Repository = v.repository
		messages = append(messages, v.message(job{Hint: hint, Verify: verify, Swept: true}))
	}
	unlisted := map[int]Record{}
	for _, record := range records {
		unlisted[record.Number] = record
	}
	for _, pr := range open {
		record := unlisted[pr.Number]
		delete(unlisted, pr.Number)
		t, err := v.Engine.Load(ctx, v.taskID(pr))
		unchanged := err == nil && record.Finished && record.Digest == digestOf(pr) && record.TaskVersion == t.Version && record.ReadAt.Sub(record.SeenAt) >= settleTime
		// A release that has no success waits for another pull request with the same commit, which may have gone.
		if verify := unchanged && record.Status.State == forge.Success; !unchanged || verify || record.Released {
			ask(forge.Hint{Number: pr.Number}, verify)
		}
	}
	for number := range unlisted {
		ask(forge.Hint{Number: number}, false)
	}
	if slices.ContainsFunc(records, func(record Record) bool { return record.MayBeQueued }) {
		ask(forge.Hint{MergeQueue: true}, false)
	}
	return messages, nil
}
