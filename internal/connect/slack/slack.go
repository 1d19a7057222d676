// Package slack posts notices to a channel, through one of Slack's incoming webhooks.
package slack

import (
	"context"
	"encoding/json"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"quorate/internal/base/limits"
	"quorate/internal/connect/remote"
	"quorate/internal/followup/notice"
)

const (
	// Slack takes one message a second. The rest allows for one that is held up on its way.
	postEvery = 1100 * time.Millisecond
	// A section holds 3,000 characters, and a message 50 blocks.
	maxSectionBytes = 2990
	maxParagraphs   = 48
)

// Channel is one incoming webhook.
type Channel struct {
	url  string
	pace *rate.Limiter
}

// New calls nobody.
func New(url string) *Channel { return &Channel{url, rate.NewLimiter(rate.Every(postEvery), 1)} }

type (
	message struct {
		// Text is shown where blocks cannot be, as in a phone's notification.
		Text        string  `json:"text"`
		Markup      bool    `json:"mrkdwn"`
		UnfurlLinks bool    `json:"unfurl_links"`
		Blocks      []block `json:"blocks"`
	}
	block struct {
		Type string `json:"type"`
		Text text   `json:"text"`
	}
	text struct {
		Type string `json:"type"`
		Text string `json:"text"`
	}
)

// Post sends a notice. Only its link is markup, so users' text can mention nobody and disguise no address.
func (c *Channel) Post(ctx context.Context, n notice.Notice) error {
	m := message{Text: escape(n.Subject)}
	for _, paragraph := range append([]string{n.Subject}, n.Paragraphs[:min(len(n.Paragraphs), maxParagraphs)]...) {
		m.Blocks = append(m.Blocks, block{"section", text{"plain_text", limits.Shorten(escape(paragraph), maxSectionBytes)}})
	}
	if n.Link != "" {
		m.Blocks = append(m.Blocks, block{"section", text{"mrkdwn", "<" + escape(n.Link) + "|Open the task>"}})
	}
	body, err := json.Marshal(m)
	if err != nil {
		return err
	}
	if err := c.pace.Wait(ctx); err != nil {
		return err
	}
	return remote.Post(ctx, c.url, nil, body)
}

var escape = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace
