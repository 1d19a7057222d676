// Package eventbridge puts task events on an EventBridge bus.
package eventbridge

import (
	"context"
	"fmt"

	"github.com/aws/aws-sdk-go-v2/aws"
	awsbridge "github.com/aws/aws-sdk-go-v2/service/eventbridge"
	"github.com/aws/aws-sdk-go-v2/service/eventbridge/types"

	"quorate/internal/followup/notice"
	"quorate/internal/followup/outbox"
)

// Bus is an event bus.
type Bus struct {
	Client *awsbridge.Client
	Name   string
}

// Deliver puts the event in a message on the bus.
func (b Bus) Deliver(ctx context.Context, m outbox.Message) error {
	action, err := notice.ActionOf(m)
	if err != nil {
		return outbox.GiveUp(err)
	}
	out, err := b.Client.PutEvents(ctx, &awsbridge.PutEventsInput{Entries: []types.PutEventsRequestEntry{
		{EventBusName: &b.Name, Source: new("quorate"), DetailType: &action, Time: &m.At, Detail: new(string(m.Body))},
	}})
	if err != nil {
		return err
	}
	// PutEvents reports a refusal inside a success.
	for _, result := range out.Entries {
		if result.ErrorCode != nil {
			return fmt.Errorf("the bus refused the event: %s: %s", *result.ErrorCode, aws.ToString(result.ErrorMessage))
		}
	}
	return nil
}
