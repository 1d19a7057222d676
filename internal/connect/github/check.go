package github

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	sdk "github.com/google/go-github/v94/github"

	"quorate/internal/forge"
)

var neededEvents = []string{"pull_request", "pull_request_review", "status", "merge_group"}

// Check implements forge.Forge.
func (f *Forge) Check(ctx context.Context, repository, hookURL string) (forge.Findings, error) {
	return in(ctx, f, repository, "read the repository", func(r repo) (found forge.Findings, err error) {
		about, _, err := r.Repositories.Get(ctx, r.owner, r.name)
		if err != nil {
			return nil, err
		}
		if f.app != nil {
			err = f.checkApp(ctx, &found, r, hookURL)
		} else {
			found.Need(forge.Access, about.GetPermissions().GetPush(), "the token's user may not post statuses; give it the Write role in the repository")
			found.Note(forge.Access, "GitHub does not show a token's own permissions; it needs to write commit statuses and pull requests, and to read contents")
			err = checkRepositoryHook(ctx, &found, r, hookURL)
		}
		return found, errors.Join(err, f.checkProtection(ctx, &found, r, about.GetDefaultBranch()))
	})
}

func (f *Forge) checkApp(ctx context.Context, found *forge.Findings, r repo, hookURL string) error {
	installation, _, err := f.root.Apps.GetRepositoryInstallation(ctx, r.owner, r.name)
	if err != nil {
		return err
	}
	const accept = ", and accept the change where the App is installed"
	may := installation.GetPermissions()
	found.Need(forge.Access, may.GetStatuses() == "write", "give the App the permission Commit statuses: read and write"+accept)
	found.Need(forge.Access, may.GetPullRequests() == "write", "give the App the permission Pull requests: read and write"+accept)
	found.Need(forge.Access, may.GetContents() != "", "give the App the permission Contents: read"+accept)
	if may.GetMembers() == "" && installation.GetTargetType() == "Organization" {
		found.Note(forge.Access, "teams in CODEOWNERS will match nobody until the App has the permission Members: read")
	}

	config, _, err := f.root.Apps.GetHookConfig(ctx)
	if statusOf(err) == http.StatusNotFound {
		found.Need(forge.Webhook, false, "the App has no webhook; make it active, with the address "+hookURL)
		return nil
	} else if err != nil {
		return err
	}
	found.Need(forge.Webhook, config.GetURL() == hookURL, "the App's webhook goes elsewhere; set its address to "+hookURL)
	deliveries, _, err := f.root.Apps.ListHookDeliveries(ctx, &sdk.ListHookDeliveriesOptions{PerPage: 1})
	var last *int
	if len(deliveries) > 0 {
		last = new(deliveries[0].GetStatusCode())
	}
	checkHook(found, config, installation.Events, last)
	return err
}

func checkRepositoryHook(ctx context.Context, found *forge.Findings, r repo, hookURL string) error {
	hooks, err := all(r.Repositories.ListHooksIter(ctx, r.owner, r.name, fullPages()))
	if isHidden(err) {
		found.Note(forge.Webhook, "only the repository's admins can see its webhooks; one must send "+strings.Join(neededEvents, ", ")+" to "+hookURL)
		return nil
	} else if err != nil {
		return err
	}
	at := slices.IndexFunc(hooks, func(hook *sdk.Hook) bool { return hook.GetActive() && hook.GetConfig().GetURL() == hookURL })
	if found.Need(forge.Webhook, at >= 0, "no active webhook of the repository goes to "+hookURL+"; add one, unless its organization has it"); at >= 0 {
		var last *int
		if code, sent := hooks[at].LastResponse["code"].(float64); sent {
			last = new(int(code))
		}
		checkHook(found, hooks[at].Config, hooks[at].Events, last)
	}
	return nil
}

// checkHook is given the status that the last delivery got, if there has been one.
func checkHook(found *forge.Findings, config *sdk.HookConfig, events []string, last *int) {
	found.Need(forge.Webhook, config.GetContentType() == "json", "set the webhook's content type to application/json")
	found.Need(forge.Webhook, config.GetSecret() != "", "the webhook has no secret; give it the webhook_secret of the settings")
	for _, event := range neededEvents {
		found.Need(forge.Webhook, slices.Contains(events, event) || slices.Contains(events, "*"), "subscribe the webhook to the event "+event)
	}
	switch {
	case last == nil:
		found.Note(forge.Webhook, "nothing has been delivered yet, so the address and the secret are untried")
	case *last == http.StatusUnauthorized:
		found.Need(forge.Webhook, false, "Quorate refused the last delivery; give the webhook the webhook_secret of the settings, and redeliver it")
	default:
		found.Need(forge.Webhook, *last/100 == 2, fmt.Sprintf("the last delivery failed, with the status %d; see that GitHub can reach Quorate, and redeliver it", *last))
	}
}

// checkProtection looks in rulesets and in the older branch protection, either of which can require a status.
func (f *Forge) checkProtection(ctx context.Context, found *forge.Findings, r repo, base string) error {
	name := forge.StatusPrefix + base
	var sources []int64
	rules, _, err := r.Repositories.ListRulesForBranch(ctx, r.owner, r.name, base, fullPages())
	switch {
	case err == nil:
		for _, rule := range rules.RequiredStatusChecks {
			for _, check := range rule.Parameters.RequiredStatusChecks {
				if strings.EqualFold(check.Context, name) {
					sources = append(sources, check.GetIntegrationID())
				}
			}
		}
	// Some plans have no rulesets.
	case !isHidden(err):
		return err
	}
	branch, _, err := r.Repositories.GetBranch(ctx, r.owner, r.name, base, 0)
	if err != nil {
		return err
	}
	if required := branch.GetProtection().GetRequiredStatusChecks(); branch.GetProtected() && required != nil {
		for _, check := range required.Checks {
			if strings.EqualFold(check.Context, name) {
				sources = append(sources, check.GetAppID())
			}
		}
	}
	found.Need(forge.Protection, len(sources) > 0, fmt.Sprintf("%s can be merged into without a release; add a ruleset that requires the status check %s", base, name))
	if f.app == nil {
		found.Note(forge.Protection, "anyone with write access can post the status; use an App, and require it as the source")
	} else if len(sources) > 0 {
		found.Need(forge.Protection, slices.Contains(sources, f.config.AppID), "anyone with write access can post "+name+"; choose the App as its source")
	}
	return nil
}
