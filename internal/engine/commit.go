package engine

import (
	"cmp"
	"context"
	"errors"

	"quorate/internal/base/refusal"
	"quorate/internal/storage/table"
	"quorate/internal/task"
)

// outcome is one attempt at a command: the change, and what its rule had to say.
type outcome[R any] struct {
	*task.Change
	result R
}

// command is the one way in which a task changes: read the head, apply a pure rule,
// commit on condition that the head is unchanged, and on a lost race start again.
type command[R any] struct {
	*Engine
	caller *Caller
	taskID string
	rule   func(*task.Change) (R, error)
	// creates lets the rule see an id that has no task.
	creates bool
	// outlivesSeat lets the rule, once begun, have the last word on a caller who has since left the task.
	outlivesSeat bool

	// born tells the task that the first attempt found from a later one with the same id.
	born  int64
	begun bool
	// doubts are the attempts whose commits may have landed.
	doubts []outcome[R]
	pass   pass
}

// decide runs a rule that has something to report.
func decide[R any](ctx context.Context, e *Engine, caller *Caller, taskID string, rule func(*task.Change) (R, error)) (outcome[R], error) {
	return (&command[R]{Engine: e, caller: caller, taskID: taskID, rule: rule}).run(ctx)
}

// change runs a rule that only succeeds or fails.
func (e *Engine) change(ctx context.Context, caller *Caller, taskID string, rule func(*task.Change) error) (*task.Change, error) {
	done, err := decide(ctx, e, caller, taskID, func(c *task.Change) (struct{}, error) { return struct{}{}, rule(c) })
	return done.Change, err
}

func (c *command[R]) run(ctx context.Context) (done outcome[R], err error) {
	if done, err = c.land(ctx); err != nil {
		return outcome[R]{}, err
	}
	for _, report := range done.NotFired {
		c.observer.GuardNotFired(ctx, report)
	}
	if c.caller.Role != "" {
		c.admitAtOnce(ctx, done.Change)
	}
	return done, nil
}

func (c *command[R]) land(ctx context.Context) (done outcome[R], err error) {
	defer c.pass.release()
	err = c.retry(ctx, func() error {
		done, err = c.attempt(ctx)
		return err
	})
	// A refusal says that nothing changed, which cannot be said while an attempt may have landed.
	if err != nil && len(c.doubts) > 0 && !errors.Is(err, table.ErrInDoubt) {
		err = errInDoubt(err)
	}
	return done, err
}

func (c *command[R]) attempt(ctx context.Context) (outcome[R], error) {
	head, err := c.head(ctx, c.caller, c.taskID)
	if err != nil {
		return outcome[R]{}, err
	}
	if landed, err := c.resolveDoubts(ctx, head); err != nil || landed.Change != nil {
		return landed, err
	}

	t := task.Of(head, nil)
	if !c.creates {
		if c.born = cmp.Or(c.born, head.Born); c.born != head.Born {
			return outcome[R]{}, refusal.NotFound.Errorf("task %q was deleted while this request was under way, and its id is now another task's; look at that one first", c.taskID)
		}
		t, err = c.open(ctx, c.caller, head)
		if excused := c.outlivesSeat && c.begun && refusal.Forbidden.Is(err); err != nil && !excused {
			return outcome[R]{}, err
		}
	}
	c.begun = true
	next := outcome[R]{Change: task.Begin(t, c.caller.Caller, c.now(), world{ctx, c.Engine})}
	if next.result, err = c.rule(next.Change); err != nil || !next.Finish() {
		return next, err
	}

	// The rule has run once before any wait, so a verdict is tied to the round that its request found.
	if c.pass.take(&c.turnstile, c.taskID, head.Version) {
		return c.attempt(ctx)
	}
	switch err = c.store.Commit(ctx, next.Change); {
	case err == nil:
		c.pass.wrote(c.taskID, next.Version)
	case errors.Is(err, table.ErrInDoubt):
		c.doubts = append(c.doubts, next)
	}
	return next, err
}

// resolveDoubts returns the attempt in doubt that landed, if one has. Each version has
// one journal entry, so once the head has reached an attempt's version, the entry's id tells.
func (c *command[R]) resolveDoubts(ctx context.Context, head *task.Head) (outcome[R], error) {
	for len(c.doubts) > 0 && c.doubts[0].Version <= head.Version {
		doubt := c.doubts[0]
		entries, err := c.store.Entries(ctx, doubt.Head, doubt.Version)
		switch {
		case err != nil:
			return outcome[R]{}, err
		case len(entries) == 0 && !doubt.Deleted:
			// The task has been deleted, and the evidence with it. The doubt stays.
			return outcome[R]{}, errNoTask(c.taskID)
		case len(entries) == 0, entries[0].ID == doubt.Entry.ID:
			return doubt, nil
		}
		c.doubts = c.doubts[1:]
	}
	return outcome[R]{}, nil
}
