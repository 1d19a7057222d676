// Package github is the adapter to GitHub and GitHub Enterprise, as an App or with a token.
package github

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/bradleyfalzon/ghinstallation/v2"
	sdk "github.com/google/go-github/v94/github"

	"quorate/internal/forge"
)

const requestTimeout = 20 * time.Second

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

// in carries out an action in a repository, and words its failure.
func in[T any](ctx context.Context, f *Forge, repository, action string, do func(repo) (T, error)) (result T, err error) {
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
	return *new(T), explain(action, err)
}

// Repositories implements forge.Forge.
func (f *Forge) Repositories(ctx context.Context) (names []string, err error) {
	const action = "list the repositories"
	clients, err := f.clients(ctx)
	if err != nil {
		return nil, explain(action, err)
	}
	for _, client := range clients {
		list := client.Apps.ListReposIter(ctx, fullPages())
		if f.app == nil {
			list = client.Repositories.ListByAuthenticatedUserIter(ctx, &sdk.RepositoryListByAuthenticatedUserOptions{ListOptions: *fullPages()})
		}
		found, err := all(list)
		if err != nil {
			f.installations.Clear()
			return nil, explain(action, err)
		}
		for _, repository := range found {
			names = append(names, repository.GetFullName())
		}
	}
	return names, nil
}
