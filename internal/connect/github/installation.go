package github

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/bradleyfalzon/ghinstallation/v2"
	sdk "github.com/google/go-github/v94/github"
)

func (f *Forge) newAppTransport() (*ghinstallation.AppsTransport, error) {
	app, err := ghinstallation.NewAppsTransport(http.DefaultTransport, f.config.AppID, []byte(f.config.PrivateKey))
	if err != nil {
		return nil, errors.New("private_key is not an RSA key in PEM; give the whole of the file that GitHub made for the App")
	}
	app.BaseURL = f.api.String()
	return app, nil
}

func (f *Forge) installationFor(ctx context.Context, r repo) (*sdk.Client, error) {
	if client, known := f.installations.Load(strings.ToLower(r.owner)); known {
		return client.(*sdk.Client), nil
	}
	installation, _, err := f.root.Apps.GetRepositoryInstallation(ctx, r.owner, r.name)
	if err != nil {
		return nil, err
	}
	return f.clientOf(installation)
}

// clientOf keeps one client for an installation, and so one token and one count of its rate limit.
func (f *Forge) clientOf(installation *sdk.Installation) (*sdk.Client, error) {
	// An installation's transport writes to its App's, so it cannot share one.
	app, err := f.newAppTransport()
	if err != nil {
		return nil, err
	}
	client, err := f.newClient(ghinstallation.NewFromAppsTransport(app, installation.GetID()))
	if err != nil {
		return nil, err
	}
	kept, _ := f.installations.LoadOrStore(strings.ToLower(installation.GetAccount().GetLogin()), client)
	return kept.(*sdk.Client), nil
}

// clients returns one for each of an App's installations, or the token's.
func (f *Forge) clients(ctx context.Context) (clients []*sdk.Client, err error) {
	if f.app == nil {
		return []*sdk.Client{f.root}, nil
	}
	installations, err := all(f.root.Apps.ListInstallationsIter(ctx, fullPages()))
	for _, installation := range installations {
		if installation.SuspendedAt != nil {
			continue
		}
		client, err := f.clientOf(installation)
		if err != nil {
			return nil, err
		}
		clients = append(clients, client)
	}
	return clients, err
}
