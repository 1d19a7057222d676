package outbound

import (
	"context"
	"net/url"

	"quorate/internal/connect/email"
	"quorate/internal/connect/slack"
	"quorate/internal/connect/webhook"
	"quorate/internal/followup/notice"
	"quorate/internal/followup/outbox"
	"quorate/internal/settings"
	"quorate/internal/task"
)

// BusEvents are the lines of the trail that another system is likely to act on. On EventBridge each costs money to send.
var BusEvents = []task.Action{
	task.DecisionRecorded, task.TaskMoved, task.TaskEnded, task.RunQueued, task.TaskStuck, task.TaskNeedsAttention, task.SessionEnded,
}

// notified makes a receiver of the settings' notify, which have been checked.
func (c Config) notified(box *outbox.Outbox, given settings.Receiver) (receiver outbox.Receiver) {
	writer := notice.Writer{Engine: c.Engine, Directory: c.Directory, Outbox: box, PublicURL: c.PublicURL, Topics: orElse(given.Topics, notice.Topics)}
	switch given.Type {
	case settings.Webhook:
		receiver = c.ofEvents(orElse(given.Events, task.Actions), webhook.Endpoint{URL: string(given.URL), Secret: string(given.Secret)}.Deliver)
	case settings.EventBridge:
		receiver = c.ofEvents(orElse(given.Events, BusEvents), c.Bus)
	case settings.Slack:
		receiver = writer.InChannel(slack.New(string(given.URL)).Post)
		receiver.AtOnce = 1
	case settings.Email:
		address, _ := url.Parse(string(given.SMTP))
		receiver = writer.ByMail(email.Server{
			URL: address, Username: given.Username, Password: string(given.Password), From: given.From, Unencrypted: settings.IsLoopback(address.Hostname()),
		}.Send)
		receiver.AtOnce = 3 // Some providers allow a sender no more connections.
	}
	receiver.Name, receiver.Type = given.Name, given.Type
	return receiver
}

func (c Config) ofEvents(actions []task.Action, deliver func(context.Context, outbox.Message) error) outbox.Receiver {
	return outbox.Receiver{Follow: notice.Events(actions), Deliver: deliver, Test: notice.TestEvent(c.Directory.Environment, deliver)}
}

func orElse[T any](given, byDefault []T) []T {
	if len(given) == 0 {
		return byDefault
	}
	return given
}
