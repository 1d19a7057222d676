// Package notify tests the outbox and its receivers, from a commit to what a webhook, Slack and a mail server are given.
package notify
