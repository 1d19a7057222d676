package outbound

import (
	"context"

	"quorate/internal/followup/notice"
	"quorate/internal/followup/outbox"
	"quorate/internal/settings"
	"quorate/internal/task"
)

// BusEvents are the lines of the trail that another system is likely to act on. On EventBridge each costs money to send.
var BusEvents = []task.Action{
	task.DecisionRecorded, task.TaskMoved, task.TaskEnded, task.RunQueued, task.TaskStuck, task.TaskNeedsAttention, task.SessionEnded,
}

// notified makes a receiver of the settings' notify.
func (c Config) notified(given settings.Receiver) outbox.Receiver {
	receiver := outbox.Receiver{Name: given.Name, Type: given.Type}
	events := func(byDefault []task.Action, deliver func(context.Context, outbox.Message) error) {
		if given.Events == nil {
			given.Events = byDefault
		}
		receiver.Follow, receiver.Deliver, receiver.Test = notice.Events(given.Events), deliver, notice.TestEvent(c.Directory.Environment, deliver)
	}
	switch given.Type {
	case settings.EventBridge:
		events(BusEvents, c.Bus)
	}
	return receiver
}
