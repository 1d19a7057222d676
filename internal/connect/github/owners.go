package github

import (
	"context"
	"net/url"

	sdk "github.com/google/go-github/v94/github"

	"quorate/internal/forge"
	"quorate/internal/forge/codeowners"
)

// Codeowners implements forge.Forge. It names the branch, since GitHub's commit of the base may be as old as the pull request.
func (*Forge) Codeowners(pr forge.PullRequest) (codeowners.Syntax, string) {
	return codeowners.GitHub, "refs/heads/" + pr.Base
}

// File implements forge.Forge.
func (f *Forge) File(ctx context.Context, repository, commit, path string) ([]byte, error) {
	return in(ctx, f, repository, "read "+path, func(r repo) ([]byte, error) {
		file, _, _, err := r.Repositories.GetContents(ctx, r.owner, r.name, path, &sdk.RepositoryContentGetOptions{Ref: commit})
		switch {
		case err != nil:
			return nil, err
		case file.GetType() != "file":
			return nil, forge.ErrNotFound
		// GitHub leaves out the content of a file of over 1 MB.
		case file.GetEncoding() == "none":
			return nil, forge.ErrCutShort
		}
		content, err := file.GetContent()
		return []byte(content), err
	})
}

// Team implements forge.Forge.
func (f *Forge) Team(ctx context.Context, repository, organization, team string) ([]forge.Account, error) {
	return in(ctx, f, repository, "list a team", func(r repo) (members []forge.Account, err error) {
		options := &sdk.TeamListTeamMembersOptions{ListOptions: *fullPages()}
		users, err := all(r.Teams.ListTeamMembersBySlugIter(ctx, url.PathEscape(organization), url.PathEscape(team), options))
		if isHidden(err) {
			return nil, forge.ErrNotFound
		}
		for _, user := range users {
			members = append(members, account(user))
		}
		return members, err
	})
}
