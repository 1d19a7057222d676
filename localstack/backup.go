package localstack

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"sync/atomic"

	"quorate/internal/assembly"
	"quorate/internal/base/environment"
	"quorate/internal/followup"
	"quorate/internal/storage/backupfile"
	"quorate/internal/storage/store"
	"quorate/internal/storage/table"
	"quorate/internal/telemetry"
)

// Progress counts what a backup, a restore or a reindex has done so far.
type Progress struct {
	Items, Reindexed, Strays, Failures atomic.Int64
	// Warn is told of each gap and each failure, from several goroutines.
	Warn func(format string, args ...any)
}

// TaskReindexed implements followup.ReindexObserver.
func (p *Progress) TaskReindexed() { p.Reindexed.Add(1) }

// ListingRemoved implements followup.ReindexObserver.
func (p *Progress) ListingRemoved() { p.Strays.Add(1) }

// JournalGap implements followup.ReindexObserver.
func (p *Progress) JournalGap(taskID string, first, last int64) {
	p.Warn("task %q has lost versions %d to %d of its journal; its trail skips them", taskID, first, last)
}

// Failed implements followup.ReindexObserver.
func (p *Progress) Failed(err error) {
	p.Failures.Add(1)
	p.Warn("%v", err)
}

// OpenExisting is OpenStorage for a command that has nothing to do on a new store.
func OpenExisting(ctx context.Context, folder Folder, dynamoTable string) (Storage, error) {
	if _, err := os.Stat(folder.DatabasePath()); dynamoTable == "" && errors.Is(err, fs.ErrNotExist) {
		return Storage{}, fmt.Errorf("the folder %s holds no data; name the server's with --data, or its table with --dynamodb", folder)
	}
	return OpenStorage(ctx, folder, dynamoTable)
}

// Backup writes a table to a file, while servers go on using it.
func Backup(ctx context.Context, from table.Table, path string, progress *Progress) error {
	if err := checkNotRestoring(ctx, from); err != nil {
		return err
	}
	read := store.New(from).Export
	snapshots, hasSnapshots := from.(table.Snapshotter)
	if hasSnapshots {
		read = snapshots.Snapshot
	}
	return backupfile.Write(path, hasSnapshots, func(write func(table.Item) error) error {
		return read(ctx, func(item table.Item) error {
			progress.Items.Add(1)
			return write(item)
		})
	})
}

// Reindex rebuilds a table's lists, and finishes whatever its stream left undone. Unless shards is 0, the lists then have that many.
func Reindex(ctx context.Context, t table.Table, shards int, progress *Progress) error {
	service, err := followupOn(t, nil), checkNotRestoring(ctx, t)
	if err == nil && shards != 0 {
		err = service.BeginReshard(ctx, shards)
	}
	if err == nil {
		err = service.Reindex(ctx, progress)
	}
	if err != nil {
		return err
	}
	return progress.failure()
}

func (p *Progress) failure() error {
	if n := p.Failures.Load(); n > 0 {
		return fmt.Errorf("%d items could not be reindexed, for the reasons above; the rest were. Mend the cause, and run `quorate reindex`", n)
	}
	return nil
}

// followupOn needs no signing key, since no follow-up issues a token.
func followupOn(t table.Table, env environment.Environment) *followup.Service {
	return assembly.Assemble(t, nil, telemetry.New(io.Discard), env).Followup
}
