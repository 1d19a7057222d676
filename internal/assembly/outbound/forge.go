package outbound

import (
	"quorate/internal/connect/gitea"
	"quorate/internal/followup/outbox"
	"quorate/internal/followup/pullrequest"
	"quorate/internal/forge"
	"quorate/internal/settings"
	"quorate/internal/storage/forgeledger"
)

// Forge returns the adapter that the settings ask for, or nil if there is none. It calls nobody.
func Forge(given settings.Forge) forge.Forge {
	if given.Type == settings.Gitea {
		return &gitea.Forge{URL: given.URL, Token: string(given.Token), WebhookSecret: string(given.WebhookSecret)}
	}
	return nil
}

func (c Config) registerForge(box *outbox.Outbox, given settings.Forge) {
	reconciler := &pullrequest.Reconciler{
		Name: given.Name, Forge: Forge(given), Workflows: given.Repositories, PublicURL: c.PublicURL,
		Engine: c.Engine, Directory: c.Directory, Ledger: forgeledger.Ledger{Table: c.Table, Forge: given.Name},
	}
	if reconciler.Forge != nil {
		box.Register(reconciler.Receiver(given.Type, box))
	}
}
