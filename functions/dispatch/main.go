// Command dispatch reads the table's stream, keeps lists and inboxes up to date, and publishes task events.
package main

import (
	awsbridge "github.com/aws/aws-sdk-go-v2/service/eventbridge"

	"quorate/internal/connect/eventbridge"
	"quorate/internal/transport/function"
)

func main() {
	f := function.ForBackground()
	bus := eventbridge.Bus{Client: awsbridge.NewFromConfig(f.AWS), Name: function.Setting("QUORATE_EVENT_BUS")}
	function.Start(f, function.Stream(f.Followup.DispatchReader(bus.Publish)))
}
