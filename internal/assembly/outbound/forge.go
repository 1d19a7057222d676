package outbound

import (
	"log/slog"

	"quorate/internal/connect/gitea"
	"quorate/internal/connect/github"
	"quorate/internal/followup/outbox"
	"quorate/internal/followup/pullrequest"
	"quorate/internal/forge"
	"quorate/internal/settings"
	"quorate/internal/storage/forgeledger"
)

// Forge returns the adapter that the settings ask for. It calls nobody.
func Forge(given settings.Forge) (forge.Forge, error) {
	if given.Type == settings.Gitea {
		return &gitea.Forge{URL: given.URL, Token: string(given.Token), WebhookSecret: string(given.WebhookSecret)}, nil
	}
	return github.New(github.Config{
		URL: given.URL, Token: string(given.Token), AppID: given.AppID, PrivateKey: string(given.PrivateKey), WebhookSecret: string(given.WebhookSecret),
	})
}

func (c Config) registerForge(box *outbox.Outbox, given settings.Forge) {
	adapter, err := Forge(given)
	// Reading the settings has refused whatever an adapter would.
	if err != nil {
		slog.Error("a forge is left out, and its pull requests get no status", "forge", given.Name, "error", err)
		return
	}
	reconciler := &pullrequest.Reconciler{
		Name: given.Name, Forge: adapter, Workflows: given.Repositories, PublicURL: c.PublicURL,
		Engine: c.Engine, Directory: c.Directory, Ledger: forgeledger.Ledger{Table: c.Table, Forge: given.Name},
	}
	box.Register(reconciler.Receiver(given.Type, box))
}
