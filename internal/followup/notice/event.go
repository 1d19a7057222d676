package notice

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"quorate/internal/api"
	"quorate/internal/api/view"
	"quorate/internal/base/environment"
	"quorate/internal/followup/outbox"
	"quorate/internal/task"
)

const (
	// maxEventBytes fits an event on EventBridge, and in the outbox.
	maxEventBytes = 250_000
	// keptBytes is what is left of free text in an event that would not fit. JSON can spell a byte with six.
	keptBytes = 16 << 10
	// keptNames is what is left of each list of names.
	keptNames = 20
)

// Events returns the Follow of a receiver that takes the trail's lines of these actions. A message's body is an api.Event as JSON.
func Events(actions []task.Action) func(context.Context, *task.Entry) ([]outbox.Message, error) {
	return func(_ context.Context, entry *task.Entry) (messages []outbox.Message, err error) {
		for _, event := range view.Events(entry) {
			if !slices.Contains(actions, task.Action(event.Action)) {
				continue
			}
			body, err := json.Marshal(event)
			if err == nil && len(body) > maxEventBytes {
				body, err = json.Marshal(shortened(event))
			}
			if err != nil {
				return nil, err
			}
			messages = append(messages, outbox.Message{ID: event.ID, Body: body})
		}
		return messages, nil
	}
}

type shortEvent struct {
	api.Event
	Truncated bool `json:"truncated"`
}

func shortened(event api.Event) shortEvent {
	switch details := event.Details.(type) {
	case api.Decision:
		details.Comment = shorten(details.Comment)
		event.Details = details
	case api.Details:
		details.Reason, details.Comment, details.Handoff = shorten(details.Reason), shorten(details.Comment), nil
		details.From, details.To = shorten(details.From), shorten(details.To)
		details.ApprovedBy, details.Asked, details.Groups = firstNames(details.ApprovedBy), firstNames(details.Asked), firstNames(details.Groups)
		event.Details = details
	}
	return shortEvent{event, true}
}

func firstNames[T any](names []T) []T { return names[:min(len(names), keptNames)] }

func shorten(text string) string { return strings.ToValidUTF8(text[:min(len(text), keptBytes)], "") }

// ActionOf returns the action of the event in a message.
func ActionOf(m outbox.Message) (string, error) {
	var event struct {
		Action string `json:"action"`
	}
	err := json.Unmarshal(m.Body, &event)
	return event.Action, err
}

// TestEvent returns the Test of a receiver that takes events. Its event has the action "test", and no task.
func TestEvent(env environment.Environment, deliver func(context.Context, outbox.Message) error) func(context.Context, string) error {
	return func(ctx context.Context, admin string) error {
		event := api.Event{ID: environment.NewID(env), At: env.Now().UTC(), Action: "test", ActorType: "user", ActorID: admin, Details: api.Details{}}
		body, err := json.Marshal(event)
		if err != nil {
			return err
		}
		return deliver(ctx, outbox.Message{ID: event.ID, At: event.At, Body: body})
	}
}
