package eventbridge

import (
	"encoding/json"
	"strings"

	"quorate/internal/api"
)

// keptBytes is what is left of free text in an event that would not fit. JSON can spell a byte with six.
const keptBytes = 16 << 10

// detailOf spells an event as JSON that fits one call.
func detailOf(event api.Event) (string, error) {
	detail, err := json.Marshal(event)
	if err == nil && len(detail) > detailPerCall {
		detail, err = json.Marshal(shortened(event))
	}
	return string(detail), err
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
		details.Reason, details.Handoff = shorten(details.Reason), nil
		event.Details = details
	}
	return shortEvent{event, true}
}

func shorten(text string) string { return strings.ToValidUTF8(text[:min(len(text), keptBytes)], "") }
