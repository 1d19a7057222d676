package view

import (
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
