package gitea

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	sdk "code.gitea.io/sdk/gitea"

	"quorate/internal/forge"
)

var neededEvents = []string{"pull_request", "pull_request_sync", "pull_request_label", "pull_request_review", "status"}

// Check implements forge.Forge.
func (f *Forge) Check(ctx context.Context, repository, hookURL string) (found forge.Findings, err error) {
	owner, name := split(repository)
	about, response, err := f.client(ctx).GetRepo(owner, name)
	if err != nil {
		return nil, explain("read the repository", response, err)
	}
	found.Need(forge.Access, about.Permissions != nil && about.Permissions.Push, "the token's user may not post statuses; give it write access to the repository")
	for _, probe := range []struct{ scope, method, path string }{
		{"write:repository", http.MethodPost, "/repos/" + repository + "/statuses/0"},
		{"write:issue", http.MethodPatch, "/repos/" + repository + "/issues/comments/0"},
		{"read:user", http.MethodGet, "/user"},
	} {
		lacks, err := f.lacksScope(ctx, probe.method, probe.path)
		if err != nil {
			return nil, err
		}
		found.Need(forge.Access, !lacks, "make a token that has the scope "+probe.scope+" too")
	}

	if about.Permissions == nil || !about.Permissions.Admin {
		found.Note(forge.Webhook, "only the repository's admins can see its webhooks; one must send pull request and status events to "+hookURL)
	} else if err := f.checkHook(ctx, &found, repository, hookURL); err != nil {
		return nil, err
	}

	branch, response, err := f.client(ctx).GetRepoBranch(owner, name, about.DefaultBranch)
	if err != nil {
		return nil, explain("read the default branch", response, err)
	}
	status := forge.StatusPrefix + branch.Name
	found.Need(forge.Protection, branch.Protected && branch.EnableStatusCheck && slices.Contains(branch.StatusCheckContexts, status),
		fmt.Sprintf("%s can be merged into without a release; protect it, and require the status check %s by that exact name", branch.Name, status))
	found.Need(forge.Protection, !branch.Protected || !branch.UserCanPush, branch.Name+" can be pushed to with no pull request; disable pushes in its protection")
	return found, nil
}

// lacksScope sends a request that names nothing real and has no body, so it writes nothing.
// Gitea shows a token's scopes to no token, but it checks them before all else.
func (f *Forge) lacksScope(ctx context.Context, method, path string) (bool, error) {
	request, err := http.NewRequestWithContext(ctx, method, strings.TrimRight(f.URL, "/")+"/api/v1"+path, nil)
	if err != nil {
		return false, err
	}
	request.Header.Set("Authorization", "token "+f.Token)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return false, explain("try the token", nil, err)
	}
	defer response.Body.Close()
	return response.StatusCode == http.StatusForbidden, nil
}

func (f *Forge) checkHook(ctx context.Context, found *forge.Findings, repository, hookURL string) error {
	owner, name := split(repository)
	hooks, err := all("list the webhooks", func(page sdk.ListOptions) ([]*sdk.Hook, *sdk.Response, error) {
		return f.client(ctx).ListRepoHooks(owner, name, sdk.ListHooksOptions{ListOptions: page})
	})
	if err != nil {
		return err
	}
	at := slices.IndexFunc(hooks, func(hook *sdk.Hook) bool { return hook.Active && hook.Config["url"] == hookURL })
	if found.Need(forge.Webhook, at >= 0, "no active webhook of the repository goes to "+hookURL+"; add one, unless its organization has it"); at < 0 {
		return nil
	}
	found.Need(forge.Webhook, hooks[at].Config["content_type"] == "json", "set the webhook's content type to application/json")
	for _, event := range neededEvents {
		found.Need(forge.Webhook, slices.Contains(hooks[at].Events, event), "subscribe the webhook to the event "+event)
	}
	found.Note(forge.Webhook, "Gitea's API shows neither the secret nor the deliveries; the webhook's page lists them")
	return nil
}
