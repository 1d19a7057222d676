// Command dispatch reads the table's stream, keeps lists and inboxes up to date, and fills the outbox.
package main

import (
	"quorate/internal/transport/function"
	"quorate/internal/transport/function/configured"
)

func main() {
	f := function.ForBackground()
	function.Start(f, function.Stream(f.Followup.DispatchReader(configured.Follow(f).Publish)))
}
