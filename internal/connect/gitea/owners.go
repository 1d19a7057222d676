package gitea

import (
	"context"
	"net/http"
	"slices"
	"strings"

	sdk "code.gitea.io/sdk/gitea"

	"quorate/internal/forge"
	"quorate/internal/forge/codeowners"
)

// Codeowners implements forge.Forge.
func (*Forge) Codeowners(pr forge.PullRequest) (codeowners.Syntax, string) {
	return codeowners.Gitea, pr.BaseCommit
}

// Team implements forge.Forge.
func (f *Forge) Team(ctx context.Context, _, organization, team string) (members []forge.Account, err error) {
	hidden := false
	teams, err := all("list the teams", func(page sdk.ListOptions) ([]*sdk.Team, *sdk.Response, error) {
		found, response, err := f.client(ctx).ListOrgTeams(organization, sdk.ListTeamsOptions{ListOptions: page})
		hidden = response != nil && response.StatusCode == http.StatusForbidden
		return found, response, err
	})
	at := slices.IndexFunc(teams, func(t *sdk.Team) bool { return strings.EqualFold(t.Name, team) })
	if err != nil && !hidden {
		return nil, err
	} else if at < 0 {
		return nil, forge.ErrNotFound
	}
	users, err := all("list a team", func(page sdk.ListOptions) ([]*sdk.User, *sdk.Response, error) {
		found, response, err := f.client(ctx).ListTeamMembers(teams[at].ID, sdk.ListTeamMembersOptions{ListOptions: page})
		hidden = response != nil && response.StatusCode == http.StatusForbidden
		return found, response, err
	})
	if hidden {
		return nil, forge.ErrNotFound
	}
	for _, user := range users {
		members = append(members, account(user))
	}
	return members, err
}
