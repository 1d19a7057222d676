package localstack

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/cenkalti/backoff/v7"
	"golang.org/x/sync/errgroup"

	"quorate/internal/base/environment"
	"quorate/internal/followup"
	"quorate/internal/storage/backupfile"
	"quorate/internal/storage/dynamofeed"
	"quorate/internal/storage/store"
	"quorate/internal/storage/table"
)

const (
	// Commits that are under way together share a sync on SQLite. These two also bound a restore's memory.
	commitsAtOnce = 64
	commitBytes   = 128 << 10
	// throttleTime is how long a commit is tried. A new DynamoDB table throttles until it has grown.
	throttleTime = 2 * time.Minute
)

// restoringKey holds the id of a backup until all of it has been restored.
var restoringKey = table.Key{Partition: "restoring", Sort: "backup"}

var (
	errNotEmpty     = errors.New("the store is not empty, and nothing was changed; restore into a new folder or a new table")
	errHalfRestored = errors.New("a restore into this store has not finished; run `quorate restore` again with the same file")
)

func checkNotRestoring(ctx context.Context, t table.Table) error {
	switch _, err := t.Get(ctx, restoringKey); {
	case err == nil:
		return errHalfRestored
	case errors.Is(err, table.ErrNotFound):
		return nil
	default:
		return err
	}
}

// RestoreFile restores a backup into the named DynamoDB table or, with no name, into a folder that no server is using.
func RestoreFile(ctx context.Context, path string, folder Folder, dynamoTable string, progress *Progress) (err error) {
	backup, err := backupfile.Open(path)
	if err != nil {
		return err
	}
	defer backup.Close()
	if dynamoTable == "" {
		if err := folder.Create(); err != nil {
			return err
		}
		unlock, lockErr := folder.lock()
		if lockErr != nil {
			return lockErr
		}
		defer func() { err = errors.Join(err, unlock()) }()
	}
	storage, err := OpenStorage(ctx, folder, dynamoTable)
	if err != nil {
		return err
	}
	return errors.Join(Restore(ctx, backup, storage.Table, environment.Real, progress), storage.Close())
}

// Restore fills an empty table. If it is cut short, it can be run again with the same backup.
func Restore(ctx context.Context, backup *backupfile.File, into table.Table, env environment.Environment, progress *Progress) error {
	if err := claim(ctx, into, backup.ID); err != nil {
		return err
	}
	if err := fill(ctx, backup, into, followupOn(into, env), progress); err != nil {
		return fmt.Errorf("%w; %w", err, errHalfRestored)
	}
	return progress.failure()
}

func fill(ctx context.Context, backup *backupfile.File, into table.Table, service *followup.Service, progress *Progress) error {
	needsReindex, upgraded := !backup.Snapshot, false
	plain, signalled := newLoader(ctx, into, progress), newLoader(ctx, into, progress)
	err := backup.Items(func(item table.Item) error {
		upgraded = upgraded || store.IsFormatMark(item.Key)
		switch {
		case item.Partition == dynamofeed.Checkpoints:
			return nil
		case item.Partition == parked:
			// Nothing on AWS would try it again.
			needsReindex = true
			return nil
		case store.IsShardSetting(item.Key):
			// The functions of a new stack are running already, and go by the default.
			if err := cmp.Or(plain.add(item), plain.flush()); err != nil {
				return err
			}
			return service.AwaitShardsKnown(ctx)
		case item.Signal == "":
			return plain.add(item)
		}
		// These come last in the file. A stream's readers act on them at once, so all else must have landed.
		if err := plain.flush(); err != nil {
			return err
		}
		return signalled.add(item)
	})
	if flushErr := cmp.Or(plain.flush(), signalled.flush()); flushErr != nil {
		return flushErr
	}
	if err == nil && !upgraded {
		// A new stack's sweep has marked its table already.
		if err = store.New(into).UnmarkUpgraded(ctx); err == nil {
			err = service.Upgrade(ctx)
		}
	}
	if err == nil && needsReindex {
		err = service.Reindex(ctx, progress)
	}
	if err != nil {
		return err
	}
	return into.Commit(ctx, table.Delete(restoringKey))
}

// claim marks a table as being restored from a backup, if it is empty or bears that mark already.
func claim(ctx context.Context, t table.Table, backupID string) error {
	switch mark, err := t.Get(ctx, restoringKey); {
	case err == nil && string(mark.Body) == backupID:
		return nil
	case err != nil && !errors.Is(err, table.ErrNotFound):
		return err
	}
	err := t.Scan(ctx, func(item table.Item) error {
		if store.InNewStore(item.Key) || item.Partition == dynamofeed.Checkpoints {
			return nil
		}
		return errNotEmpty
	})
	if err != nil {
		return err
	}
	mark := table.Item{Key: restoringKey, Format: store.Format, Body: []byte(backupID)}
	return t.Commit(ctx, table.Put(mark).When(table.Condition{}))
}

// loader puts items in batches, many at once.
type loader struct {
	ctx      context.Context
	fail     context.CancelCauseFunc
	table    table.Table
	progress *Progress

	commits errgroup.Group
	batch   []table.Write
	bytes   int
}

func newLoader(ctx context.Context, t table.Table, progress *Progress) *loader {
	l := &loader{table: t, progress: progress}
	l.ctx, l.fail = context.WithCancelCause(ctx)
	l.commits.SetLimit(commitsAtOnce)
	return l
}

func (l *loader) add(item table.Item) error {
	l.batch, l.bytes = append(l.batch, table.Write{Item: item, Alone: true}), l.bytes+item.Size()
	if len(l.batch) == table.MaxWrites || l.bytes >= commitBytes {
		l.send()
	}
	return context.Cause(l.ctx)
}

func (l *loader) send() {
	batch := l.batch
	l.batch, l.bytes = make([]table.Write, 0, table.MaxWrites), 0
	l.commits.Go(func() error {
		_, err := backoff.Retry(l.ctx, func() (done struct{}, err error) {
			err = l.table.Commit(l.ctx, batch...)
			if err != nil && !errors.Is(err, table.ErrUnavailable) && !errors.Is(err, table.ErrInDoubt) {
				err = backoff.Permanent(err)
			}
			return done, err
		}, backoff.WithMaxElapsedTime(throttleTime))
		if err = backoff.LastError(err); err != nil {
			l.fail(err)
			return err
		}
		l.progress.Items.Add(int64(len(batch)))
		return nil
	})
}

// flush returns once every item that was added has landed.
func (l *loader) flush() error {
	if len(l.batch) > 0 {
		l.send()
	}
	return l.commits.Wait()
}
