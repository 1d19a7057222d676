// Package configured gives a function the stack's settings, and the outbox that they describe.
// It is apart from package function, so that the functions that need neither link neither.
package configured

import (
	"cmp"
	"context"
	"os"

	awsbridge "github.com/aws/aws-sdk-go-v2/service/eventbridge"
	"github.com/aws/aws-sdk-go-v2/service/sqs"

	"quorate/internal/connect/eventbridge"
	"quorate/internal/task"

	"quorate/internal/assembly/outbound"
	"quorate/internal/followup/outbox"
	"quorate/internal/settings"
	"quorate/internal/settings/secret"
	"quorate/internal/storage/sqsqueue"
	"quorate/internal/storage/tablequeue"
	"quorate/internal/transport/function"
	"quorate/internal/transport/web"
)

// Parts is what depends on the settings. The same pointer is returned until they change.
type Parts struct {
	Settings settings.File
	Outbox   *outbox.Outbox
}

// Source returns the present Parts. Only a call of it reads the settings, so a request that needs none does not wait for them.
type Source func(context.Context) (*Parts, error)

// Follow calls no AWS service.
func Follow(f function.Function) Source {
	queueURL, busName := function.Setting("QUORATE_OUTBOX"), function.Setting("QUORATE_EVENT_BUS")
	return secret.Follow(f.AWS, function.Setting("QUORATE_STACK"), f.Recorder.Log, func(file settings.File) (*Parts, error) {
		box := outbound.New(outbound.Config{
			Parts: f.Parts, Settings: file, Table: f.Table, Observer: f.Recorder,
			// The functions behind the gateway cannot be told its address, which depends on them. They write no links.
			PublicURL: cmp.Or(file.PublicURL, os.Getenv("QUORATE_URL")),
			Queue:     sqsqueue.Queue{Client: sqs.NewFromConfig(f.AWS), URL: queueURL, Notes: tablequeue.Queue{Table: f.Table}},
			Bus:       eventbridge.Bus{Client: awsbridge.NewFromConfig(f.AWS), Name: busName}.Deliver,
		})
		return &Parts{file, box}, nil
	})
}

// Publish is a followup.Publisher.
func (s Source) Publish(ctx context.Context, entry *task.Entry) error {
	parts, err := s(ctx)
	if err != nil {
		return err
	}
	return parts.Outbox.Publish(ctx, entry)
}

// Outbox is for web.Service.
func (s Source) Outbox(ctx context.Context) (web.Outbox, error) {
	parts, err := s(ctx)
	if err != nil {
		return nil, err
	}
	return parts.Outbox, nil
}
