package github

import (
	"context"
	"fmt"
	"net/url"

	sdk "github.com/google/go-github/v94/github"

	"quorate/internal/forge"
)

// Account implements forge.Forge.
func (f *Forge) Account(ctx context.Context, login string) (forge.Account, error) {
	const action = "find a user"
	var client *sdk.Client
	// Any installation can see any user.
	for _, known := range f.installations.Range {
		client = known.(*sdk.Client)
	}
	if client == nil {
		clients, err := f.clients(ctx)
		if err != nil {
			return forge.Account{}, explain(action, err)
		}
		if len(clients) == 0 {
			return forge.Account{}, fmt.Errorf("%s: the App is installed nowhere", action)
		}
		client = clients[0]
	}
	// An empty login would ask for the account's own.
	if login == "" {
		return forge.Account{}, forge.ErrNotFound
	}
	user, _, err := client.Users.Get(ctx, url.PathEscape(login))
	return account(user), explain(action, err)
}

// ownLogin is the one under which the account's comments appear.
func (f *Forge) ownLogin(ctx context.Context) (string, error) {
	f.self.Lock()
	defer f.self.Unlock()
	switch {
	case f.self.login != "":
	case f.app != nil:
		app, _, err := f.root.Apps.Get(ctx, "")
		if err != nil {
			return "", err
		}
		f.self.login = app.GetSlug() + "[bot]"
	default:
		user, _, err := f.root.Users.Get(ctx, "")
		if err != nil {
			return "", err
		}
		f.self.login = user.GetLogin()
	}
	return f.self.login, nil
}

// ghost is the login that GitHub shows for every account that has been deleted.
const ghost = "ghost"

func account(user *sdk.User) forge.Account {
	if user.GetID() == 0 || user.GetLogin() == ghost {
		return forge.Account{}
	}
	return forge.Account{ID: user.GetID(), Login: user.GetLogin()}
}
