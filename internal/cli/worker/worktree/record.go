package worktree

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"quorate/internal/base/sleep"
)

const (
	lockRetry  = 10 * time.Millisecond
	branchPoll = 200 * time.Millisecond
	clearEvery = 5 * time.Second
)

// records is the folder, inside .git, that has a folder for each worktree in use, with its record and its lock.
// The worker and the command's supervisor share the lock, and the system drops it when both are gone.
func (r *Repository) records() string { return filepath.Join(r.gitDir, "quorate", "worktrees") }

func (t *Tree) recordFolder() string { return filepath.Join(t.repository.records(), t.name) }

func (t *Tree) recordPath() string { return filepath.Join(t.recordFolder(), "record.json") }

// LockPath returns the file on which to hold a shared lock, to keep the worktree from being cleared away.
func (t *Tree) LockPath() string { return filepath.Join(t.recordFolder(), "lock") }

// exclusively keeps out the repository's other runs, in this worker and in others.
func (r *Repository) exclusively(ctx context.Context, change func() error) error {
	lock := flock.New(r.records()+".lock", flock.SetPermissions(0o666))
	if _, err := lock.TryLockContext(ctx, lockRetry); err != nil {
		return err
	}
	defer lock.Close()
	return change()
}

// register writes the record. A runner waits until the task's last runner has been stopped, and its work saved.
func (t *Tree) register(ctx context.Context) error {
	for told := false; ; told = true {
		if err := t.repository.clearAbandoned(ctx); err != nil {
			return err
		}
		err := t.repository.exclusively(ctx, func() error {
			if err := os.Mkdir(t.recordFolder(), 0o700); err != nil {
				return err
			}
			if err := t.writeRecord(); err != nil {
				return err
			}
			t.lock = flock.New(t.LockPath())
			return t.lock.RLock()
		})
		if !errors.Is(err, fs.ErrExist) {
			return err
		}
		if !told {
			t.logf("waiting for an earlier run to leave branch %s", t.Branch())
		}
		if err := sleep.For(ctx, branchPoll); err != nil {
			return err
		}
	}
}

func (t *Tree) writeRecord() error {
	data, err := json.Marshal(t)
	if err != nil {
		return err
	}
	draft, err := os.Create(t.recordPath() + ".draft")
	if err != nil {
		return err
	}
	_, err = draft.Write(data)
	if err = errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), t.recordPath())
}

// unregister removes the record, after any other folders.
func (t *Tree) unregister(folders ...string) error {
	defer t.lock.Close()
	return t.repository.exclusively(context.Background(), func() (err error) {
		for _, folder := range append(folders, t.recordFolder()) {
			err = errors.Join(err, os.RemoveAll(folder))
		}
		return err
	})
}

// KeepClearing closes the worktrees of workers that die, until ctx ends.
func (r *Repository) KeepClearing(ctx context.Context) error {
	for sleep.For(ctx, clearEvery) == nil {
		if err := r.clearAbandoned(ctx); err != nil {
			return fmt.Errorf("the repository can no longer be used: %w", err)
		}
	}
	return nil
}

func (r *Repository) clearAbandoned(ctx context.Context) error {
	var abandoned []*Tree
	err := r.exclusively(ctx, func() error {
		entries, err := os.ReadDir(r.records())
		for _, entry := range entries {
			t := &Tree{repository: r, name: entry.Name()}
			t.lock = flock.New(t.LockPath())
			// One that cannot even be opened is another user's.
			if locked, _ := t.lock.TryLock(); locked {
				abandoned = append(abandoned, t)
			}
		}
		return err
	})
	for _, t := range abandoned {
		if err := t.closeAbandoned(); err != nil {
			r.logf("clearing up after a worker that died: %v", err)
		}
	}
	return err
}

func (t *Tree) closeAbandoned() error {
	data, err := os.ReadFile(t.recordPath())
	if err != nil || json.Unmarshal(data, t) != nil || t.Path == "" {
		return t.unregister() // The record is written before the worktree is made.
	}
	if t.Start == "" {
		return t.remove()
	}
	commit, err := t.Close(false)
	if err == nil {
		t.logf("cleared away the worktree of a worker that died; what it held is commit %s", commit)
	}
	return err
}
