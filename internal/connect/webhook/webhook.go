// Package webhook posts task events, signed as Standard Webhooks specifies.
package webhook

import (
	"context"
	"encoding/json"
	"net/http"
	"strconv"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"quorate/internal/connect/remote"
	"quorate/internal/followup/notice"
	"quorate/internal/followup/outbox"
)

// Endpoint is where events are posted.
type Endpoint struct{ URL, Secret string }

type payload struct {
	Type      string          `json:"type"`
	Timestamp time.Time       `json:"timestamp"`
	Data      json.RawMessage `json:"data"`
}

// Deliver posts the event in a message. Its id is the same at each attempt, and its signature is fresh.
func (e Endpoint) Deliver(ctx context.Context, m outbox.Message) error {
	action, err := notice.ActionOf(m)
	if err != nil {
		return outbox.GiveUp(err)
	}
	body, err := json.Marshal(payload{action, m.At.UTC(), m.Body})
	if err != nil {
		return outbox.GiveUp(err)
	}
	signer, err := standardwebhooks.NewWebhook(e.Secret)
	if err != nil {
		return err
	}
	now := time.Now()
	signature, err := signer.Sign(m.ID, now, body)
	if err != nil {
		return err
	}
	return remote.Post(ctx, e.URL, http.Header{
		"Webhook-Id": {m.ID}, "Webhook-Timestamp": {strconv.FormatInt(now.Unix(), 10)}, "Webhook-Signature": {signature},
	}, body)
}
