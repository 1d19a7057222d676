package outbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"quorate/internal/base/limits"
)

const (
	firstPause = time.Second
	// MaxPause is the longest pause between attempts, unless a receiver asks for more. SQS can delay a message no longer.
	MaxPause = 15 * time.Minute
	// TryFor is how long after its first failure a message is given up.
	TryFor = 24 * time.Hour
	// maxAskedPause keeps one absurd Retry-After from silencing a receiver.
	maxAskedPause = time.Hour
	// slotWait is how long a message waits for its receiver to finish with others, before it is postponed.
	slotWait = 5 * time.Second
	// recordTime bounds the writing down of an attempt's result.
	recordTime     = 5 * time.Second
	maxReasonBytes = 500
)

// registered is a receiver, and what this process knows of it.
type registered struct {
	Receiver
	slots chan struct{}
	// added has a value once the queue may hold something new.
	added       chan struct{}
	pausedUntil atomic.Int64
}

func (r *registered) wake() {
	select {
	case r.added <- struct{}{}:
	default:
	}
}

func (r *registered) resumesAt() time.Time { return time.UnixMilli(r.pausedUntil.Load()) }

// Attempt tries to deliver a message from the queue. It returns nil once the message is delivered,
// given up or postponed, and an error if the queue must offer it again.
func (o *Outbox) Attempt(ctx context.Context, m Message) error {
	r := o.receiver(m.Receiver)
	if r == nil {
		// Another process may have newer settings.
		return o.failed(ctx, m, errors.New("the settings name no such receiver"))
	}
	select {
	case r.slots <- struct{}{}:
		defer func() { <-r.slots }()
	case <-time.After(slotWait):
		// Waiting longer could outlast the function, and enough of that would send a good message to the dead-letter queue.
		later := m
		later.Due = o.Environment.Now().Add(r.Timeout)
		return o.Queue.Postpone(ctx, m, later)
	}
	if now := o.Environment.Now(); now.Before(m.Due) || now.Before(r.resumesAt()) {
		later := m
		if later.Due.Before(r.resumesAt()) {
			later.Due = r.resumesAt()
		}
		return o.Queue.Postpone(ctx, m, later)
	}
	if m.Once {
		if done, err := o.Ledger.Delivered(ctx, m); err != nil {
			return err
		} else if done {
			return o.Queue.Remove(ctx, m)
		}
	}

	failure := within(ctx, r.Timeout, func(ctx context.Context) error { return r.Deliver(ctx, m) })
	if failure != nil && errors.Is(ctx.Err(), context.Canceled) {
		return ctx.Err() // The process is stopping, which is no fault of the receiver's.
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), recordTime)
	defer cancel()
	if failure != nil {
		return o.failed(ctx, m, failure)
	}
	if m.Once {
		if err := o.Ledger.MarkDelivered(ctx, m); err != nil {
			o.Observer.OutboxFailed(ctx, m.Receiver, err)
		}
	}
	return o.Queue.Remove(ctx, m)
}

// within gives a receiver's work a deadline, and makes a panic its failure.
func within(ctx context.Context, limit time.Duration, work func(context.Context) error) (err error) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return work(ctx)
}

func (o *Outbox) failed(ctx context.Context, m Message, failure error) error {
	now, later := o.Environment.Now(), m
	later.Attempts, later.FailingSince, later.Due = m.Attempts+1, cmp.Or(m.FailingSince, now), now.Add(o.pauseAfter(m.Attempts+1))
	if asked, ok := errors.AsType[paused](failure); ok {
		resume := now.Add(min(asked.wait, maxAskedPause))
		o.receiver(m.Receiver).pausedUntil.Store(resume.UnixMilli())
		if resume.After(later.Due) {
			later.Due = resume
		}
	}
	_, gaveUp := errors.AsType[final](failure)
	gaveUp = gaveUp || now.Sub(later.FailingSince) >= TryFor
	o.report(ctx, m.Receiver, m.ID, gaveUp, failure)
	if !gaveUp {
		return o.Queue.Postpone(ctx, m, later)
	}
	if err := o.Ledger.KeepGivenUp(ctx, later); err != nil {
		return err
	}
	return o.Queue.Remove(ctx, m)
}

func (o *Outbox) report(ctx context.Context, receiver, messageID string, gaveUp bool, failure error) {
	o.Observer.DeliveryFailed(ctx, receiver, messageID, gaveUp, failure)
	if err := o.Ledger.RecordFailure(ctx, receiver, Failure{o.Environment.Now().UTC(), limits.Shorten(failure.Error(), maxReasonBytes)}); err != nil {
		o.Observer.OutboxFailed(ctx, receiver, err)
	}
}

// pauseAfter doubles with each failure. Up to a quarter is taken off at random, so that a backlog does not return all at once.
func (o *Outbox) pauseAfter(failures int) time.Duration {
	pause := min(firstPause<<min(failures-1, 20), MaxPause)
	return pause - time.Duration(o.Environment.Random()%uint64(pause/4))
}
