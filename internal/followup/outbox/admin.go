package outbox

import (
	"context"
	"errors"
	"time"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/internal/identity"
)

const (
	// maxCounted bounds the reading that a count does.
	maxCounted = 1000
	// retriedAtOnce is how many messages one call of Retry sends again.
	retriedAtOnce = 100
	// testTime fits inside a request.
	testTime = 8 * time.Second
)

// Receivers tells an admin how each receiver stands.
func (o *Outbox) Receivers(ctx context.Context, caller identity.Caller) (api.ReceiverList, error) {
	if err := identity.Admins.Check(caller, "list the receivers"); err != nil {
		return api.ReceiverList{}, err
	}
	receivers, err := o.Backlog(ctx)
	return api.ReceiverList{Receivers: receivers}, err
}

// Backlog says how each receiver stands. It checks no caller.
func (o *Outbox) Backlog(ctx context.Context) ([]api.Receiver, error) {
	all := []api.Receiver{}
	for _, r := range o.receivers {
		waiting, moreWaiting, waitingErr := o.Ledger.Waiting(ctx, r.Name, maxCounted)
		givenUp, moreGivenUp, givenUpErr := o.Ledger.GivenUp(ctx, r.Name, maxCounted)
		failure, failureErr := o.Ledger.LastFailure(ctx, r.Name)
		if err := errors.Join(waitingErr, givenUpErr, failureErr); err != nil {
			return nil, err
		}
		receiver := api.Receiver{
			Name: r.Name, Type: r.Type, Waiting: len(waiting), GivenUp: len(givenUp), AtLeast: moreWaiting || moreGivenUp,
			LastFailure: (*api.DeliveryFailure)(failure),
		}
		for _, m := range waiting {
			if receiver.OldestAt.IsZero() || m.At.Before(receiver.OldestAt) {
				receiver.OldestAt = m.At.UTC()
			}
		}
		all = append(all, receiver)
	}
	return all, nil
}

// Test sends a receiver a test, past the queue, and says how that went.
func (o *Outbox) Test(ctx context.Context, caller identity.Caller, name string) (api.TestResult, error) {
	r, err := o.forAdmin(caller, name, "test a receiver")
	if err != nil {
		return api.TestResult{}, err
	}
	if r.Test == nil {
		return api.TestResult{}, refusal.Invalid.Errorf("a receiver of type %s takes no test", r.Type)
	}
	if err := within(ctx, testTime, func(ctx context.Context) error { return r.Test(ctx, caller.Subject) }); err != nil {
		return api.TestResult{Reason: err.Error()}, nil
	}
	return api.TestResult{Delivered: true}, nil
}

// Retry gives a receiver's first given-up messages another day of attempts.
func (o *Outbox) Retry(ctx context.Context, caller identity.Caller, name string) (api.Retried, error) {
	if _, err := o.forAdmin(caller, name, "retry a receiver's messages"); err != nil {
		return api.Retried{}, err
	}
	messages, more, err := o.Ledger.GivenUp(ctx, name, retriedAtOnce)
	if err != nil {
		return api.Retried{}, err
	}
	for _, m := range messages {
		fresh := m
		fresh.Due, fresh.Attempts, fresh.FailingSince = m.At, 0, time.Time{}
		if err := o.Send(ctx, fresh); err != nil {
			return api.Retried{}, err
		}
		if err := o.Ledger.ForgetGivenUp(ctx, m); err != nil {
			return api.Retried{}, err
		}
	}
	return api.Retried{Count: len(messages), More: more}, nil
}

func (o *Outbox) forAdmin(caller identity.Caller, name, action string) (*registered, error) {
	if err := identity.Admins.Check(caller, action); err != nil {
		return nil, err
	}
	if r := o.receiver(name); r != nil {
		return r, nil
	}
	return nil, refusal.NotFound.Errorf("the settings name no receiver %.100q; `quorate receiver list` shows those that they do", name)
}
