package view

import (
	"net/url"

	"quorate/internal/api"
	"quorate/internal/task"
)

func pullRequest(p *task.PullRequest) *api.PullRequest {
	if p == nil {
		return nil
	}
	return &api.PullRequest{
		Forge: p.Forge, Repository: p.Repository, Number: p.Number, URL: p.URL, State: string(p.State),
		Commit: p.Commit, Branch: p.Branch, Base: p.Base, Fork: p.Fork,
		UnknownAuthor: p.UnknownAuthor, IgnoredLogins: append([]string{}, p.IgnoredLogins...),
	}
}

// compareURL is the page that shows the difference between an earlier commit and the present one, or "".
// On both forges it is beside REPOSITORY/pulls/NUMBER. Two dots compare the commits themselves, which holds after a forced push too.
func compareURL(p *task.PullRequest, earlier string) string {
	if p == nil || earlier == "" || earlier == p.Commit {
		return ""
	}
	address, _ := url.JoinPath(p.URL, "../../compare", earlier+".."+p.Commit) // A forge's address that does not parse gives "".
	return address
}
