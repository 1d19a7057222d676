// Package followup is the work that the stream and the clock drive: lists, the ending of sessions, rechecks and timers.
// Every part works from fresh reads, so a record may come twice, late or out of order.
package followup

import (
	"context"
	"sync/atomic"

	"quorate/internal/audit"
	"quorate/internal/base/refusal"
	"quorate/internal/engine"
	"quorate/internal/identity"
	"quorate/internal/storage/table"
	"quorate/internal/task"
)

// Service does whatever a commit, or the passing of time, leaves to be done. It changes tasks only through the engine.
type Service struct {
	Engine    *engine.Engine
	Directory *identity.Directory
	Store     Store
	Observer  Observer
	// Listed, if set, is told of each journal entry once the lists show it.
	Listed func(context.Context, *task.Entry) error
	// GroupChanged, if set, is told when a group has other members, which changes whom tasks wait on with no commit to them.
	GroupChanged func(context.Context) error

	upgraded atomic.Bool
}

// Store is the storage that a Service needs.
type Store interface {
	engine.ListReader
	// Relist adds and removes entries of a task. If it fails, it may have made some of the changes.
	Relist(ctx context.Context, taskID string, add, remove []task.Listing) error
	Format1Listings(ctx context.Context, taskID string) ([]task.Listing, error)
	ForgetFormat1Listings(ctx context.Context, taskID string) error
	// AddAuditEntry does nothing if the log has the entry already.
	AddAuditEntry(ctx context.Context, entry *audit.Entry) error
	// Purge removes the history of a deleted task.
	Purge(ctx context.Context, taskID string, firstVersion int64) error

	// Recheck returns nil if the list is not being rechecked.
	Recheck(ctx context.Context, list task.List) (*identity.Recheck, error)
	AdvanceRecheck(ctx context.Context, recheck identity.Recheck, done bool) error

	Upgraded(ctx context.Context) (bool, error)
	MarkUpgraded(ctx context.Context, recheck *identity.Recheck) error

	Shards(ctx context.Context) (Shards, error)
	// ReplaceShards fails unless the stored setting still has the Version given.
	ReplaceShards(ctx context.Context, shards Shards) error

	Survey(ctx context.Context, visit func(Surveyed) error) error
	RemoveIfMisplaced(ctx context.Context, entry table.Key, taskID string) (removed, unsure bool, err error)
	RemoveUnlessWanted(ctx context.Context, entry table.Key, taskID string, wanted []task.Listing) (removed bool, err error)

	PutCanary(ctx context.Context, now task.Instant) error

	EntryIn(item table.Item) (*task.Entry, error)
	RecheckIn(item table.Item) (*identity.Recheck, error)
}

// Observer hears of the things that leave no mark on a task.
type Observer interface {
	TerminationSuppressed(ctx context.Context, report Suppression)
	// Deferred reports that a follow-up failed, and is left to the stream.
	Deferred(ctx context.Context, what string, err error)
	// RecordFailed reports a record of the stream that must come again.
	RecordFailed(ctx context.Context, reader, sequence string, err error)
	// CanaryRead reports that a reader is being given the stream.
	CanaryRead(reader string)
}

// maintain gives a command to a task. One that has gone needs nothing.
func (s *Service) maintain(ctx context.Context, taskID string, command task.Command) error {
	if _, err := s.Engine.Maintain(ctx, taskID, command); !refusal.NotFound.Is(err) {
		return err
	}
	return nil
}
