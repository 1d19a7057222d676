package outbox

import (
	"context"
	"time"

	"quorate/internal/task"
)

// Message is one thing to deliver. Its receiver, time and id together name it: adding it again while it waits adds nothing.
type Message struct {
	Receiver string `json:"receiver"`
	// ID is the same at each attempt, and at most 512 bytes.
	ID string `json:"id"`
	// At is the time of its cause. It is now, if left out.
	At time.Time `json:"at"`
	// Body is at most MaxBodyBytes.
	Body []byte `json:"body,omitempty"`
	// Once has the outbox remember the delivery for some days, and drop a repeat. It costs a read and a write.
	Once bool `json:"once,omitempty"`

	// Due is when it may next be tried. It is At, if left out.
	Due time.Time `json:"due"`
	// Attempts counts those that failed, of which the first was at FailingSince. The outbox sets both.
	Attempts     int       `json:"attempts,omitempty"`
	FailingSince time.Time `json:"failing_since,omitzero"`
}

// MaxBodyBytes leaves a message room in an item of the table, and in SQS.
const MaxBodyBytes = 256 << 10

// Receiver is somewhere that messages go. Only Name, Type and Deliver are needed.
type Receiver struct {
	Name, Type string
	// Deliver makes one attempt. It may be given a message twice, and several at once. Its error is logged
	// and shown to admins, so it must hold no secret and no address. See Pause and GiveUp.
	Deliver func(context.Context, Message) error
	// Timeout bounds an attempt. It is 15 seconds if left out, and at most MaxTimeout.
	Timeout time.Duration
	// AtOnce is how many attempts one process makes at a time. It is 8 if left out.
	AtOnce int

	// Follow returns the messages that a commit calls for, and need not fill in their Receiver or At.
	// It holds up the stream, so it calls nobody outside.
	Follow func(context.Context, *task.Entry) ([]Message, error)
	// Sweep is called every SweepEvery, which is whole minutes on AWS, and returns messages as Follow does.
	// It may call outside, for up to MaxTimeout. Its messages are sent even if it also returns an error.
	Sweep      func(context.Context) ([]Message, error)
	SweepEvery time.Duration
	// Hook checks a webhook that was sent for a forge, and returns the messages that it calls for. It calls nobody.
	Hook func(header func(string) string, body []byte) ([]Message, error)
	// Test sends something harmless, straight away. It is given the admin who asked.
	Test func(ctx context.Context, admin string) error
}

// MaxTimeout fits inside the time-out of the function that delivers on AWS.
const MaxTimeout = 50 * time.Second

// Pause marks a failure after which the receiver wants to hear nothing for a while, as with Retry-After.
func Pause(err error, d time.Duration) error { return paused{err, d} }

// GiveUp marks a failure that no further attempt can mend. The message is kept for an admin to retry.
func GiveUp(err error) error { return final{err} }

type paused struct {
	error
	wait time.Duration
}

func (p paused) Unwrap() error { return p.error }

type final struct{ error }

func (f final) Unwrap() error { return f.error }
