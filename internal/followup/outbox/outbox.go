// Package outbox carries all outbound work. A message is addressed to a named receiver, is stored before anyone is called,
// and is delivered at least once and in any order. A failure is tried again for a day, with growing pauses, and is then
// kept for an admin. Each receiver has attempts of its own, so one that fails or hangs delays no other.
package outbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"quorate/internal/base/environment"
	"quorate/internal/task"
)

// Queue holds the messages that wait. The table is one, and SQS another.
type Queue interface {
	Add(ctx context.Context, messages ...Message) error
	// Postpone puts a later version of a message in its place.
	Postpone(ctx context.Context, message, later Message) error
	Remove(ctx context.Context, message Message) error
}

// Ledger is what the table knows of each receiver, whichever queue is in use.
type Ledger interface {
	// Waiting and GivenUp return a receiver's first messages, and whether there are more. Waiting is in order of Due.
	Waiting(ctx context.Context, receiver string, limit int) ([]Message, bool, error)
	GivenUp(ctx context.Context, receiver string, limit int) ([]Message, bool, error)
	KeepGivenUp(ctx context.Context, message Message) error
	ForgetGivenUp(ctx context.Context, message Message) error

	Delivered(ctx context.Context, message Message) (bool, error)
	MarkDelivered(ctx context.Context, message Message) error

	// LastFailure returns nil if there has been none.
	LastFailure(ctx context.Context, receiver string) (*Failure, error)
	RecordFailure(ctx context.Context, receiver string, failure Failure) error
}

// Failure is what went wrong with an attempt.
type Failure struct {
	At     time.Time `json:"at"`
	Reason string    `json:"reason"`
}

// Observer hears of each failure.
type Observer interface {
	DeliveryFailed(ctx context.Context, receiver, messageID string, gaveUp bool, err error)
	// OutboxFailed reports a fault of the outbox's own work, which will be done again.
	OutboxFailed(ctx context.Context, receiver string, err error)
}

// Outbox is the receivers and their queue. Register every receiver before anything else is called.
type Outbox struct {
	Queue       Queue
	Ledger      Ledger
	Observer    Observer
	Environment environment.Environment

	receivers []*registered
}

// Register adds a receiver, whose name no other may have.
func (o *Outbox) Register(receiver Receiver) {
	receiver.Timeout, receiver.AtOnce = min(cmp.Or(receiver.Timeout, 15*time.Second), MaxTimeout), cmp.Or(receiver.AtOnce, 8)
	o.receivers = append(o.receivers, &registered{Receiver: receiver, slots: make(chan struct{}, receiver.AtOnce), added: make(chan struct{}, 1)})
}

func (o *Outbox) receiver(name string) *registered {
	if i := slices.IndexFunc(o.receivers, func(r *registered) bool { return r.Name == name }); i >= 0 {
		return o.receivers[i]
	}
	return nil
}

// Send stores messages for delivery. After an error some may be stored, and sending them again is safe.
func (o *Outbox) Send(ctx context.Context, messages ...Message) error {
	if len(messages) == 0 {
		return nil
	}
	messages = slices.Clone(messages)
	for i := range messages {
		m := &messages[i]
		if o.receiver(m.Receiver) == nil || m.ID == "" || len(m.Body) > MaxBodyBytes {
			return fmt.Errorf("the message %q for %q has no id, no such receiver, or too long a body", m.ID, m.Receiver)
		}
		m.At = cmp.Or(m.At, o.Environment.Now())
		m.Due = cmp.Or(m.Due, m.At)
	}
	err := o.Queue.Add(ctx, messages...)
	for _, m := range messages {
		o.receiver(m.Receiver).wake()
	}
	return err
}

// Publish sends what each receiver wants to hear of a commit. It is a followup.Publisher.
func (o *Outbox) Publish(ctx context.Context, entry *task.Entry) error {
	var all []Message
	var errs []error
	for _, r := range o.receivers {
		if r.Follow != nil {
			messages, err := r.Follow(ctx, entry)
			all, errs = append(all, r.address(messages, entry.At.Time())...), append(errs, err)
		}
	}
	return errors.Join(append(errs, o.Send(ctx, all...))...)
}

func (r *registered) address(messages []Message, at time.Time) []Message {
	for i := range messages {
		messages[i].Receiver, messages[i].At = r.Name, cmp.Or(messages[i].At, at)
	}
	return messages
}
