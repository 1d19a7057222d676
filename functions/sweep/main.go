// Command sweep runs every minute. It counts the tasks that need a person, expires leases and keys, and marks overdue rounds.
package main

import (
	"context"
	"errors"

	"github.com/aws/aws-lambda-go/events"

	"quorate/internal/followup"
	"quorate/internal/transport/function"
)

func main() {
	f := function.ForBackground()
	function.Start(f, func(ctx context.Context, _ events.EventBridgeEvent) (followup.Census, error) {
		// The census and the canary come first, so that a sweep that uses up its time cannot blind the alarms.
		census, err := f.Followup.TakeCensus(ctx)
		if err == nil {
			f.Recorder.CensusTaken(census)
		}
		if err = errors.Join(err, f.Followup.SendCanary(ctx), f.Followup.Sweep(ctx), f.Directory.Expire(ctx)); err == nil {
			f.Recorder.Swept()
		}
		return census, err
	})
}
