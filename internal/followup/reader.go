package followup

import (
	"context"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"quorate/internal/storage/table"
	"quorate/internal/task"
)

// The signals by which the stream's readers pick out their records. The template's filters name them too.
const (
	// SignalEntry marks a journal entry.
	SignalEntry = "entry"
	// SignalLoss marks a journal entry that may also end a session.
	SignalLoss = "loss"
	// SignalRecheck marks a recheck that has tasks yet to visit.
	SignalRecheck = "recheck"
	// SignalCanary marks a record that every reader only reports, to show that it is reading.
	SignalCanary = "canary"
)

// tasksAtOnce is how many tasks' records are worked on together.
const tasksAtOnce = 8

// Reader is one of the two readers of the table's stream. Lambda and the local stack call the same ones.
type Reader struct {
	name    string
	signals []string
	handle  func(context.Context, table.Item) error
	// handleAll, if set, does for several of one task's records what handle does for each, with less work.
	handleAll func(context.Context, ...table.Item) error
	observer  Observer
}

// Publisher tells other systems of a commit.
type Publisher func(context.Context, *task.Entry) error

// SessionReader ends the sessions that have lost their last capacity, and carries changes to the directory to open tasks.
func (s *Service) SessionReader() Reader {
	return Reader{"terminateSessions", []string{SignalLoss, SignalRecheck}, func(ctx context.Context, item table.Item) error {
		if item.Signal == SignalRecheck {
			recheck, err := s.Store.RecheckIn(item)
			if err == nil && recheck.List.Kind == task.WithGroup && s.GroupChanged != nil {
				err = s.GroupChanged(ctx)
			}
			if err != nil {
				return err
			}
			return s.Recheck(ctx, recheck.List)
		}
		entry, err := s.Store.EntryIn(item)
		if err != nil {
			return err
		}
		return s.Terminate(ctx, entry)
	}, nil, s.Observer}
}

// DispatchReader keeps lists and inboxes, finishes what a commit left undone, and publishes events if there is a publisher.
func (s *Service) DispatchReader(publish Publisher) Reader {
	dispatch := func(ctx context.Context, items ...table.Item) (err error) {
		entries := make([]*task.Entry, len(items))
		for i, item := range items {
			if entries[i], err = s.Store.EntryIn(item); err != nil {
				return err
			}
		}
		// Inboxes come first, so that a worker started by an event finds its run.
		err = s.Dispatch(ctx, entries...)
		for i := 0; i < len(entries) && err == nil && publish != nil; i++ {
			err = publish(ctx, entries[i])
		}
		return err
	}
	dispatchOne := func(ctx context.Context, item table.Item) error { return dispatch(ctx, item) }
	return Reader{"dispatch", []string{SignalEntry, SignalLoss}, dispatchOne, dispatch, s.Observer}
}

// SendCanary puts a record on the stream for every reader.
func (s *Service) SendCanary(ctx context.Context) error {
	return s.Store.PutCanary(ctx, task.At(s.Directory.Environment.Now()))
}

// Read works through a batch, and returns the changes that must come again. It goes on past one that fails, so that it holds up no other task.
func (r Reader) Read(ctx context.Context, changes []table.Change) (failed []table.Change) {
	byPartition := map[string][]int{}
	for i, change := range changes {
		if change.Item.Signal == SignalCanary {
			r.observer.CanaryRead(r.name)
		} else if slices.Contains(r.signals, change.Item.Signal) {
			byPartition[change.Item.Partition] = append(byPartition[change.Item.Partition], i)
		}
	}
	errs := make([]error, len(changes))
	var group errgroup.Group
	group.SetLimit(tasksAtOnce)
	for _, indexes := range byPartition {
		group.Go(func() error {
			// If they fail together they are tried one by one, which tells which must come again.
			if r.handleTogether(ctx, changes, indexes) {
				return nil
			}
			for _, i := range indexes {
				errs[i] = recoverPanic(func() error { return r.handle(ctx, changes[i].Item) })
			}
			return nil
		})
	}
	_ = group.Wait() // Failures are in errs.

	for i, err := range errs {
		if err != nil {
			r.Failed(ctx, changes[i].Sequence, err)
			failed = append(failed, changes[i])
		}
	}
	return failed
}

func (r Reader) handleTogether(ctx context.Context, changes []table.Change, indexes []int) (done bool) {
	if r.handleAll == nil || len(indexes) == 1 {
		return false
	}
	items := make([]table.Item, len(indexes))
	for n, i := range indexes {
		items[n] = changes[i].Item
	}
	return recoverPanic(func() error { return r.handleAll(ctx, items...) }) == nil
}

// Failed reports a record that must come again.
func (r Reader) Failed(ctx context.Context, sequence string, err error) {
	r.observer.RecordFailed(ctx, r.name, sequence, err)
}

// recoverPanic turns a panic over one record into that record's failure.
func recoverPanic(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return work()
}
