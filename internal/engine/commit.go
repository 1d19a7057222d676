package engine

import (
	"cmp"
	"context"
	"errors"

	"quorate/internal/base/refusal"
	"quorate/internal/storage/retry"
	"quorate/internal/storage/table"
	"quorate/internal/task"
)

// commitLoop is the one way in which a task changes: read the head, apply a pure command, commit on condition
// that the head is unchanged, and after a lost race start again.
//
// A command takes effect at most once. A commit whose answer is lost is not repeated until the journal shows that it did not land,
// and while that cannot be known the caller is told so, never that nothing changed.
type commitLoop struct {
	*Engine
	caller  *Caller
	taskID  string
	command task.Command

	// firstVersion tells the task that the first attempt found from a later one with the same id.
	firstVersion int64
	begun, paced bool
	// doubts are the attempts whose commits may have landed.
	doubts []*task.Change
	lock   lockHold
}

// run gives a command on a caller's behalf.
func (e *Engine) run(ctx context.Context, caller *Caller, taskID string, command task.Command) (*task.Change, error) {
	done, err := (&commitLoop{Engine: e, caller: caller, taskID: taskID, command: command}).run(ctx)
	if err != nil {
		return nil, err
	}
	if done.Changed && e.Committed != nil {
		e.Committed(&done.Entry)
	}
	for _, report := range done.NotFired {
		e.observer.GuardNotFired(ctx, report)
	}
	if caller.Role != "" {
		e.admitAtOnce(ctx, done)
	}
	return done, nil
}

// Maintain gives a command on Quorate's own behalf.
func (e *Engine) Maintain(ctx context.Context, taskID string, command task.Command) (*task.Change, error) {
	return e.run(ctx, systemCaller(), taskID, command)
}

func (l *commitLoop) run(ctx context.Context) (done *task.Change, err error) {
	defer l.lock.release()
	err = retry.Do(ctx, l.env, func() error {
		done, err = l.attempt(ctx)
		return err
	})
	// A refusal says that nothing changed, which cannot be said while an attempt may have landed.
	if err != nil && len(l.doubts) > 0 && !errors.Is(err, table.ErrInDoubt) {
		err = retry.InDoubt(err)
	}
	return done, err
}

func (l *commitLoop) attempt(ctx context.Context) (*task.Change, error) {
	head, err := l.head(ctx, l.caller, l.taskID)
	if err != nil {
		return nil, err
	}
	if landed, err := l.resolveDoubts(ctx, head); err != nil || landed != nil {
		return landed, err
	}
	t, err := l.openForCommand(ctx, head)
	if err != nil {
		return nil, err
	}
	l.begun = true
	next, err := task.Apply(t, l.command, l.caller.Actor(), l.now(), world{ctx, l.Engine, l.caller})
	if err != nil || !next.Changed {
		return next, err
	}

	// The command has run once before any wait, so a verdict is tied to the round that its request found.
	if l.pace(ctx) || l.lock.take(&l.locks, l.taskID, head.Version) {
		return l.attempt(ctx)
	}
	switch err = l.store.Commit(ctx, next); {
	case err == nil:
		l.lock.wrote(l.taskID, next.Version)
	case errors.Is(err, table.ErrInDoubt):
		l.doubts = append(l.doubts, next)
	}
	return next, err
}

// pace waits at most once, and before the task's lock is taken, since the stream's work needs that lock to catch up.
func (l *commitLoop) pace(ctx context.Context) (waited bool) {
	first := !l.paced
	l.paced = true
	return first && l.Hold != nil && l.caller.Role != "" && l.Hold(ctx)
}

func (l *commitLoop) openForCommand(ctx context.Context, head *task.Head) (task.Task, error) {
	_, creates := l.command.(task.Create)
	if _, follows := l.command.(task.FollowPullRequest); creates || follows && !head.Exists() {
		return task.Of(head, nil), nil
	}
	if l.firstVersion = cmp.Or(l.firstVersion, head.FirstVersion); l.firstVersion != head.FirstVersion {
		return task.Task{}, refusal.NotFound.Errorf("task %q was deleted while this request was under way, and its id is now another task's; look at that one first", l.taskID)
	}
	t, err := l.open(ctx, l.caller, head)
	// A retry still stores the verdict if the caller lost its seat after the first attempt.
	if _, votes := l.command.(*task.Vote); votes && l.begun && refusal.Forbidden.Is(err) {
		return t, nil
	}
	return t, err
}

// resolveDoubts returns the attempt in doubt that landed, if one has. Each version has
// one journal entry, so once the head has reached an attempt's version, the entry's id tells.
func (l *commitLoop) resolveDoubts(ctx context.Context, head *task.Head) (*task.Change, error) {
	for len(l.doubts) > 0 && l.doubts[0].Version <= head.Version {
		doubt := l.doubts[0]
		entries, err := l.store.Entries(ctx, doubt.Head, doubt.Version)
		switch {
		case err != nil:
			return nil, err
		case len(entries) == 0 && !doubt.Deleted:
			// The task has been deleted, and the evidence with it. The doubt stays.
			return nil, errNoTask(l.taskID)
		case len(entries) == 0, entries[0].ID == doubt.Entry.ID:
			return doubt, nil
		}
		l.doubts = l.doubts[1:]
	}
	return nil, nil
}
