package settings

import (
	"cmp"
	"encoding/base64"
	"net/mail"
	"net/url"
	"slices"
	"strings"

	"quorate/internal/followup/notice"
	"quorate/internal/task"
)

// The types of receiver.
const (
	Webhook     = "webhook"
	Slack       = "slack"
	Email       = "email"
	EventBridge = "eventbridge"
)

// Receiver is somewhere that notifications go.
type Receiver struct {
	Type string `yaml:"type,omitempty"`
	// Name is the type, if the file gives none.
	Name string `yaml:"name,omitempty"`
	// URL is a secret because Slack's is one.
	URL    Secret `yaml:"url,omitempty"`
	Secret Secret `yaml:"secret,omitempty"`
	// Events and Topics are empty for the type's default.
	Topics   []notice.Topic `yaml:"topics,omitempty"`
	Events   []task.Action  `yaml:"events,omitempty"`
	SMTP     Secret         `yaml:"smtp,omitempty"`
	Username string         `yaml:"username,omitempty"`
	Password Secret         `yaml:"password,omitempty"`
	From     string         `yaml:"from,omitempty"`
}

// receiverKeys are the keys that each type takes, beside type and name. It needs those that are marked true.
var receiverKeys = map[string]map[string]bool{
	Webhook:     {"url": true, "secret": true, "events": false},
	Slack:       {"url": true, "topics": false},
	Email:       {"smtp": true, "from": true, "username": false, "password": false, "topics": false},
	EventBridge: {"events": false},
}

func (c *Receiver) check(r *reader) {
	keys, known := receiverKeys[c.Type]
	if !known {
		r.fault(&c.Type, "a receiver's type must be webhook, slack, email or eventbridge")
		return
	}
	c.Name = cmp.Or(c.Name, c.Type)
	for _, field := range []struct {
		key string
		at  any
	}{
		{"url", &c.URL}, {"secret", &c.Secret}, {"events", &c.Events}, {"topics", &c.Topics},
		{"smtp", &c.SMTP}, {"username", &c.Username}, {"password", &c.Password}, {"from", &c.From},
	} {
		if needed, taken := keys[field.key]; needed {
			r.need(field.at, field.key, "a receiver of type "+c.Type)
		} else if !taken {
			r.forbid(field.at, field.key, "a receiver of type "+c.Type)
		}
	}
	checkChoices(r, &c.Events, "events", task.Actions)
	checkChoices(r, &c.Topics, "topics", notice.Topics)
	switch c.Type {
	case Webhook:
		r.address(&c.URL, string(c.URL), "url")
		c.checkSigningSecret(r)
	case Slack:
		r.secureAddress(&c.URL, string(c.URL), "url")
	case Email:
		c.checkMail(r)
	}
}

func checkChoices[T comparable](r *reader, chosen *[]T, key string, choices []T) {
	if *chosen != nil && len(*chosen) == 0 {
		r.fault(chosen, "%s is empty, so nothing would be sent; list some, or leave it out", key)
	}
	for i, choice := range *chosen {
		if !slices.Contains(choices, choice) {
			r.fault(&(*chosen)[i], "item %d of %s is not known; use any of %v", i+1, key, choices)
		}
	}
}

// minKeyBytes is the least that Standard Webhooks allows.
const minKeyBytes = 24

func (c *Receiver) checkSigningSecret(r *reader) {
	key, err := base64.StdEncoding.DecodeString(strings.TrimPrefix(string(c.Secret), "whsec_"))
	if err != nil || len(key) < minKeyBytes {
		r.fault(&c.Secret, `secret must be whsec_ and at least %d bytes in base64; make one with: echo "whsec_$(openssl rand -base64 32)"`, minKeyBytes)
	}
}

func (c *Receiver) checkMail(r *reader) {
	server, err := url.Parse(string(c.SMTP))
	switch {
	case err != nil || server.Hostname() == "" || (server.Scheme != "smtp" && server.Scheme != "smtps") || len(server.RequestURI()) > 1:
		r.fault(&c.SMTP, "smtp must be smtp://HOST:PORT for STARTTLS, or smtps://HOST:PORT for TLS from the start")
	case server.User != nil:
		r.fault(&c.SMTP, "smtp takes no login; give it as username and password")
	default:
		r.port(&c.SMTP, server, "smtp")
	}
	if c.Username != "" || c.Password != "" {
		r.need(&c.Username, "username", "a login for mail")
		r.need(&c.Password, "password", "a login for mail")
	}
	if _, err := mail.ParseAddress(c.From); err != nil {
		r.fault(&c.From, `from must be an address, such as quorate@example.com or "Quorate <quorate@example.com>"`)
	}
}
