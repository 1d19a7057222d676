// Command api serves the board, and every route that has no function of its own.
package main

import (
	"context"

	"quorate/internal/connect/oidc"
	"quorate/internal/identity"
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
	f.SignIn = func(ctx context.Context) (identity.Provider, error) {
		parts, err := source(ctx)
		if err != nil {
			return nil, err
		}
		return oidc.New(parts.Settings.SignIn, parts.Settings.PublicURL, f.Directory.Environment), nil
	}
	routes := rest.Handler(f.Service, rest.General(rest.Files{Parse: file.Parse, Format: file.Format}, board.Handler()))
	function.Start(f, function.Gateway(f.SavingKeyUses(routes)))
}
