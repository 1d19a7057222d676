// Command api serves the board, and every route that has no function of its own.
package main

import (
	"quorate/internal/transport/board"
	"quorate/internal/transport/function"
	"quorate/internal/transport/function/configured"
	"quorate/internal/transport/rest"
	"quorate/internal/workflow/file"
)

func main() {
	f := function.ForRequests()
	source := configured.Follow(f)
	f.Outbox = source.Outbox
	function.Start(f, function.Gateway(rest.Handler(f.Service, rest.General(rest.Files{Parse: file.Parse, Format: file.Format}, board.Handler()))))
}
