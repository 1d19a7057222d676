package followup

import (
	"context"
	"errors"
	"slices"

	"quorate/internal/api/paging"
	"quorate/internal/base/refusal"
	"quorate/internal/engine"
	"quorate/internal/policy"
	"quorate/internal/task"
)

// Sweep expires leases, and reminds, escalates and flags the rounds that have waited. It reads only the tasks whose time has come.
func (s *Service) Sweep(ctx context.Context) error {
	// On AWS nothing runs at the start, so the first sweep after a deploy is what begins an upgrade.
	errs := []error{s.Upgrade(ctx)}
	var due []engine.Listed
	now := task.At(s.Directory.Environment.Now())
	err := engine.Walk(ctx, s.Store, task.List{Kind: task.Due}, "", func(listed engine.Listed) bool {
		if listed.Rank <= now {
			due = append(due, listed)
		}
		return listed.Rank <= now
	})
	errs = append(errs, err)
	for chunk := range slices.Chunk(due, paging.ChunkSize) {
		// Most are turns whose leases have been renewed, and those need no call beyond the batch's.
		batch, err := s.Engine.ReadBatch(ctx, chunk)
		errs = append(errs, err)
		for _, listed := range chunk {
			if errs = append(errs, s.sweepTask(ctx, batch, listed)); ctx.Err() != nil {
				return errors.Join(errs...)
			}
		}
	}
	return errors.Join(errs...)
}

func (s *Service) sweepTask(ctx context.Context, batch engine.Batch, listed engine.Listed) error {
	done, err := batch.Maintain(ctx, listed.TaskID, task.Sweep{})
	// An entry that the task has no use for would be visited by every sweep until the stream removes it, or for ever if its write landed late.
	if refusal.NotFound.Is(err) || err == nil && done.Before.SweepAt != listed.Rank {
		return s.correct(ctx, listed.TaskID, 0, []task.Listing{{List: task.List{Kind: task.Due}, Rank: listed.Rank}}, false)
	}
	return err
}

// Census counts the tasks that need a person.
type Census struct {
	Stuck, NeedAttention int
}

// TakeCensus counts the entries of two lists, and reads no task.
func (s *Service) TakeCensus(ctx context.Context) (Census, error) {
	var census Census
	count := func(n *int, list task.List) error {
		return engine.Walk(ctx, s.Store, list, "", func(engine.Listed) bool { *n++; return true })
	}
	err := errors.Join(
		count(&census.Stuck, task.List{Kind: task.InState, Owner: string(policy.Stuck)}),
		count(&census.NeedAttention, task.List{Kind: task.NeedAttention}),
	)
	return census, err
}
