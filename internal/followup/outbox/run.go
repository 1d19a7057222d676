package outbox

import (
	"context"
	"sync"
	"time"

	"quorate/internal/base/sleep"
)

// lookEvery is how often Run looks for a message whose pause is over. A new message does not wait for it.
const lookEvery = 250 * time.Millisecond

// Run delivers from the table and runs the sweeps, until ctx ends. On AWS, Lambda calls Attempt and Tick instead.
func (o *Outbox) Run(ctx context.Context) {
	var jobs sync.WaitGroup
	for _, r := range o.receivers {
		jobs.Go(func() { o.serve(ctx, r) })
		if r.Sweep != nil {
			jobs.Go(func() {
				for o.sweep(ctx, r); sleep.For(ctx, r.SweepEvery) == nil; {
					o.sweep(ctx, r)
				}
			})
		}
	}
	jobs.Wait()
}

// serve keeps one receiver's attempts going.
func (o *Outbox) serve(ctx context.Context, r *registered) {
	var attempts sync.WaitGroup
	defer attempts.Wait()
	// An id leaves underWay only between reads of the queue, so a stale read cannot start a delivered message again.
	underWay, ended := map[string]bool{}, make(chan string, r.AtOnce)
	for look := time.Tick(lookEvery); ; {
		for _, m := range o.due(ctx, r, len(underWay)) {
			if underWay[m.ID] || len(underWay) == r.AtOnce {
				continue
			}
			underWay[m.ID] = true
			attempts.Go(func() {
				o.pauseIfFailed(ctx, r, o.Attempt(ctx, m))
				ended <- m.ID
			})
		}
		select {
		case <-ctx.Done():
			return
		case id := <-ended:
			delete(underWay, id)
		case <-r.added:
		case <-look:
		}
	}
}

// due returns enough messages to fill a receiver's free slots.
func (o *Outbox) due(ctx context.Context, r *registered, underWay int) []Message {
	if underWay == r.AtOnce || o.Environment.Now().Before(r.resumesAt()) {
		return nil
	}
	waiting, _, err := o.Ledger.Waiting(ctx, r.Name, 2*r.AtOnce)
	o.pauseIfFailed(ctx, r, err)
	now := o.Environment.Now()
	for i, m := range waiting {
		if m.Due.After(now) {
			return waiting[:i]
		}
	}
	return waiting
}

// pauseIfFailed keeps a failing table from being asked again at once.
func (o *Outbox) pauseIfFailed(ctx context.Context, r *registered, err error) {
	if err != nil && ctx.Err() == nil {
		o.Observer.OutboxFailed(ctx, r.Name, err)
		_ = sleep.For(ctx, firstPause) // The caller sees that ctx has ended.
	}
}

// Tick runs the sweeps whose minute it is. It is called once a minute.
func (o *Outbox) Tick(ctx context.Context) {
	now := o.Environment.Now()
	var sweeps sync.WaitGroup
	for _, r := range o.receivers {
		if r.Sweep != nil && now.Sub(now.Truncate(r.SweepEvery)) < time.Minute {
			sweeps.Go(func() { o.sweep(ctx, r) })
		}
	}
	sweeps.Wait()
}

// sweep only reports a failure, since the next sweep is the retry.
func (o *Outbox) sweep(ctx context.Context, r *registered) {
	var messages []Message
	failure := within(ctx, MaxTimeout, func(ctx context.Context) (err error) {
		messages, err = r.Sweep(ctx)
		return err
	})
	if ctx.Err() != nil {
		return
	}
	if failure != nil {
		o.report(ctx, r.Name, "sweep", false, failure)
	}
	if err := o.Send(ctx, r.address(messages, o.Environment.Now())...); err != nil {
		o.Observer.OutboxFailed(ctx, r.Name, err)
	}
}
