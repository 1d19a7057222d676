// Package gitea is the adapter to a Gitea server.
package gitea

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	sdk "code.gitea.io/sdk/gitea"

	"quorate/internal/forge"
)

const (
	// pageSize is Gitea's usual most. A server may give fewer, so a short page never ends a list.
	pageSize = 50
	maxPages = 200
	// defaultWait is for a refusal that does not say when to come back.
	defaultWait = time.Minute
)

// Forge is a forge.Forge.
type Forge struct{ URL, Token, WebhookSecret string }

var _ forge.Forge = (*Forge)(nil)

// client makes no request. A client holds its context, so each call has its own.
func (f *Forge) client(ctx context.Context) *sdk.Client {
	client, _ := sdk.NewClient(f.URL, sdk.SetToken(f.Token), sdk.SetContext(ctx), sdk.SetGiteaVersion("")) // None of these options can fail.
	return client
}

func split(repository string) (owner, name string) {
	owner, name, _ = strings.Cut(repository, "/")
	return owner, name
}

// explain words a failure by its status, since the client's own message can quote an address or a whole page.
func explain(action string, response *sdk.Response, err error) error {
	switch {
	case err == nil:
		return nil
	case response == nil:
		return fmt.Errorf("%s: Gitea did not answer", action)
	case response.StatusCode == http.StatusNotFound:
		return fmt.Errorf("%s: %w", action, forge.ErrNotFound)
	case response.StatusCode == http.StatusTooManyRequests:
		wait := defaultWait
		if seconds, err := strconv.Atoi(response.Header.Get("Retry-After")); err == nil {
			wait = time.Duration(seconds) * time.Second
		}
		return &forge.RateLimitError{Until: time.Now().Add(wait)}
	case response.StatusCode == http.StatusOK:
		return fmt.Errorf("%s: Gitea's answer cannot be read", action)
	default:
		return fmt.Errorf("%s: Gitea answered %s", action, response.Status)
	}
}

// all reads a list to the length that Gitea gives for it.
func all[T any](action string, read func(sdk.ListOptions) ([]T, *sdk.Response, error)) (items []T, err error) {
	for page, first := 1, 0; page <= maxPages; page++ {
		found, response, err := read(sdk.ListOptions{Page: page, PageSize: pageSize})
		if err != nil {
			return nil, explain(action, response, err)
		}
		total, err := strconv.Atoi(response.Header.Get("X-Total-Count"))
		if page == 1 {
			first = total
		}
		switch items = append(items, found...); {
		case err != nil:
			return nil, fmt.Errorf("%s: Gitea did not say how long the list is", action)
		// An item may have slipped between two pages.
		case total != first:
			return nil, fmt.Errorf("%s: %w", action, forge.ErrLagging)
		case len(items) >= total:
			return items, nil
		case len(found) == 0:
			return nil, fmt.Errorf("%s: %w", action, forge.ErrCutShort)
		}
	}
	return nil, fmt.Errorf("%s: %w", action, forge.ErrCutShort)
}

func account(user *sdk.User) forge.Account {
	// Gitea makes up users, with ids below 1, for deleted accounts and for its own actions.
	if user == nil || user.ID < 1 {
		return forge.Account{}
	}
	return forge.Account{ID: user.ID, Login: user.UserName}
}

// ReadHook implements forge.Forge.
func (f *Forge) ReadHook(header func(string) string, body []byte) (forge.Hint, error) {
	if signed, _ := sdk.VerifyWebhookSignature(f.WebhookSecret, header("X-Gitea-Signature"), body); !signed || f.WebhookSecret == "" {
		return forge.Hint{}, forge.ErrUnsigned
	}
	var event forge.HookBody
	if err := json.Unmarshal(body, &event); err != nil {
		return forge.Hint{}, fmt.Errorf("the body is not a Gitea event in JSON: %w", err)
	}
	switch kind := header("X-Gitea-Event"); {
	case strings.HasPrefix(kind, "pull_request"):
		return event.PullRequestHint(), nil
	case kind == "status":
		return event.StatusHint(), nil
	}
	return forge.Hint{}, nil
}

// Repositories implements forge.Forge.
func (f *Forge) Repositories(ctx context.Context) (names []string, err error) {
	found, err := all("list the repositories", func(page sdk.ListOptions) ([]*sdk.Repository, *sdk.Response, error) {
		return f.client(ctx).ListMyRepos(sdk.ListReposOptions{ListOptions: page})
	})
	for _, repository := range found {
		names = append(names, repository.FullName)
	}
	return names, err
}

// Account implements forge.Forge.
func (f *Forge) Account(ctx context.Context, login string) (forge.Account, error) {
	user, response, err := f.client(ctx).GetUserInfo(login)
	if err != nil {
		return forge.Account{}, explain("find a user", response, err)
	}
	// Gitea follows a login that has been given up to its last holder.
	if !strings.EqualFold(user.UserName, login) {
		return forge.Account{}, forge.ErrNotFound
	}
	return account(user), nil
}

// File implements forge.Forge.
func (f *Forge) File(ctx context.Context, repository, commit, path string) ([]byte, error) {
	owner, name := split(repository)
	content, response, err := f.client(ctx).GetFile(owner, name, commit, path)
	return content, explain("read a file", response, err)
}

// MergeQueue returns nothing, since Gitea has none.
func (*Forge) MergeQueue(context.Context, string) ([]forge.MergeGroup, error) { return nil, nil }
