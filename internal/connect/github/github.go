// Package github is the adapter to GitHub and GitHub Enterprise, as an App or with a token.
package github

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/bradleyfalzon/ghinstallation/v2"
	sdk "github.com/google/go-github/v94/github"

	"quorate/internal/forge"
)

const (
	requestTimeout = 20 * time.Second
)

// Config has a Token, or else an AppID and its PrivateKey in PEM.
type Config struct {
	// URL is the site's, as in a browser. It is github.com if left out.
	URL           string
	Token         string
	AppID         int64
	PrivateKey    string
	WebhookSecret string
}

// Forge is a forge.Forge.
type Forge struct {
	config Config
	api    *url.URL
	// root calls as the token's user, or as the App itself, which can do little but find its installations.
	root *sdk.Client
	// app is nil with a token.
	app *ghinstallation.AppsTransport

	// installations has an App's client for each owner of repositories, by the owner's login in lower case.
	installations sync.Map
	// self is the account's login, once it has been asked for.
	self struct {
		sync.Mutex
		login string
	}
}

var _ forge.Forge = (*Forge)(nil)

// New makes no request.
func New(config Config) (f *Forge, err error) {
	f = &Forge{config: config}
	if f.api, err = apiAddress(config.URL); err != nil {
		return nil, err
	}
	if config.AppID == 0 {
		f.root, err = f.newClient(http.DefaultTransport, sdk.WithAuthToken(config.Token))
		return f, err
	}
	if f.app, err = f.newAppTransport(); err != nil {
		return nil, err
	}
	f.root, err = f.newClient(f.app)
	return f, err
}

func apiAddress(site string) (*url.URL, error) {
	if site == "" {
		site = "https://github.com"
	}
	address, err := url.Parse(strings.TrimSuffix(strings.TrimRight(site, "/"), "/api/v3"))
	if err != nil {
		return nil, errors.New("url is not an address; write it as in https://github.example.com")
	}
	if host := strings.TrimPrefix(strings.ToLower(address.Host), "api."); host == "github.com" || strings.HasSuffix(host, ".ghe.com") {
		return &url.URL{Scheme: "https", Host: "api." + host, Path: "/"}, nil
	}
	address.Path += "/api/v3/"
	return address, nil
}

func (f *Forge) newAppTransport() (*ghinstallation.AppsTransport, error) {
	app, err := ghinstallation.NewAppsTransport(http.DefaultTransport, f.config.AppID, []byte(f.config.PrivateKey))
	if err != nil {
		return nil, errors.New("private_key is not an RSA key in PEM; give the whole of the file that GitHub made for the App")
	}
	app.BaseURL = f.api.String()
	return app, nil
}

func (f *Forge) newClient(transport http.RoundTripper, options ...sdk.ClientOptionsFunc) (*sdk.Client, error) {
	return sdk.NewClient(append(options,
		sdk.WithTransport(oneHost{f.api, transport}), sdk.WithTimeout(requestTimeout), sdk.WithURLs(new(f.api.String()), nil), sdk.WithUserAgent("Quorate"))...)
}

// oneHost refuses a request to any host but the API's, since an App's transport would hand its token to whichever host a redirect names.
type oneHost struct {
	api  *url.URL
	next http.RoundTripper
}

func (t oneHost) RoundTrip(r *http.Request) (*http.Response, error) {
	if r.URL.Scheme != t.api.Scheme || r.URL.Host != t.api.Host {
		return nil, errors.New("GitHub answered with a redirect to another host; check the forge's url")
	}
	return t.next.RoundTrip(r)
}

// repo is a repository, and the client that can reach it.
type repo struct {
	*sdk.Client
	owner, name string
}

// in does a deed in a repository, and words its failure.
func in[T any](ctx context.Context, f *Forge, repository, deed string, do func(repo) (T, error)) (result T, err error) {
	r := repo{Client: f.root}
	r.owner, r.name, _ = strings.Cut(repository, "/")
	if f.app != nil {
		r.Client, err = f.installationFor(ctx, r)
	}
	if err == nil {
		result, err = do(r)
	}
	if err == nil {
		return result, nil
	}
	// The App may have been removed and installed again, which gives its installation another id.
	if _, noToken := errors.AsType[*ghinstallation.HTTPError](err); noToken || statusOf(err) == http.StatusUnauthorized {
		f.installations.Delete(strings.ToLower(r.owner))
	}
	return *new(T), explain(deed, err)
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

// Repositories implements forge.Forge.
func (f *Forge) Repositories(ctx context.Context) (names []string, err error) {
	const deed = "list the repositories"
	clients, err := f.clients(ctx)
	if err != nil {
		return nil, explain(deed, err)
	}
	for _, client := range clients {
		list := client.Apps.ListReposIter(ctx, fullPages())
		if f.app == nil {
			list = client.Repositories.ListByAuthenticatedUserIter(ctx, &sdk.RepositoryListByAuthenticatedUserOptions{ListOptions: *fullPages()})
		}
		found, err := all(list)
		if err != nil {
			f.installations.Clear()
			return nil, explain(deed, err)
		}
		for _, repository := range found {
			names = append(names, repository.GetFullName())
		}
	}
	return names, nil
}

// Account implements forge.Forge.
func (f *Forge) Account(ctx context.Context, login string) (forge.Account, error) {
	const deed = "find a user"
	var client *sdk.Client
	// Any installation can see any user.
	for _, known := range f.installations.Range {
		client = known.(*sdk.Client)
	}
	if client == nil {
		clients, err := f.clients(ctx)
		if err != nil {
			return forge.Account{}, explain(deed, err)
		}
		if len(clients) == 0 {
			return forge.Account{}, fmt.Errorf("%s: the App is installed nowhere", deed)
		}
		client = clients[0]
	}
	// An empty login would ask for the account's own.
	if login == "" {
		return forge.Account{}, forge.ErrNotFound
	}
	user, _, err := client.Users.Get(ctx, url.PathEscape(login))
	return account(user), explain(deed, err)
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

// ghost stands in for every account that has been deleted.
const ghost = "ghost"

func account(user *sdk.User) forge.Account {
	if user.GetID() == 0 || user.GetLogin() == ghost {
		return forge.Account{}
	}
	return forge.Account{ID: user.GetID(), Login: user.GetLogin()}
}
