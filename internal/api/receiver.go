package api

import "time"

// Receiver is how one receiver of the outbox stands. It holds no address and no secret.
type Receiver struct {
	Name        string           `json:"name"`
	Type        string           `json:"type"`
	Waiting     int              `json:"waiting" doc:"Messages that are yet to be delivered. On AWS, only those that have been tried or put off."`
	OldestAt    time.Time        `json:"oldest_at,omitzero" doc:"When the oldest of those was caused."`
	GivenUp     int              `json:"given_up" doc:"Messages that are kept for a retry."`
	AtLeast     bool             `json:"at_least,omitempty" doc:"There are more messages than were counted."`
	LastFailure *DeliveryFailure `json:"last_failure,omitempty"`
}

// DeliveryFailure is what went wrong with an attempt to reach a receiver.
type DeliveryFailure struct {
	At     time.Time `json:"at"`
	Reason string    `json:"reason"`
}

// ReceiverList is every receiver that the settings name.
type ReceiverList struct {
	Receivers []Receiver `json:"receivers"`
}

// TestResult says whether a receiver took a test.
type TestResult struct {
	Delivered bool   `json:"delivered"`
	Reason    string `json:"reason,omitempty" doc:"Why it was not."`
}

// Retried counts the given-up messages that wait again.
type Retried struct {
	Count int  `json:"count"`
	More  bool `json:"more" doc:"Others are still given up: call again."`
}
