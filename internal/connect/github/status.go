package github

import (
	"context"
	"net/http"
	"strings"

	sdk "github.com/google/go-github/v94/github"

	"quorate/internal/forge"
)

// Status implements forge.Forge.
func (f *Forge) Status(ctx context.Context, repository, commit, name string) (forge.Status, error) {
	return in(ctx, f, repository, "read a status", func(r repo) (forge.Status, error) {
		latest, err := all(r.Repositories.ListCombinedStatusIter(ctx, r.owner, r.name, commit, fullPages()))
		for _, status := range latest {
			// To GitHub, names that differ only by case are one status.
			if strings.EqualFold(status.GetContext(), name) {
				return forge.Status{Name: name, State: forge.StatusState(status.GetState()), Description: status.GetDescription(), URL: status.GetTargetURL()}, nil
			}
		}
		return forge.Status{}, err
	})
}

// SetStatus implements forge.Forge.
func (f *Forge) SetStatus(ctx context.Context, repository, commit string, status forge.Status) error {
	_, err := in(ctx, f, repository, "post a status", func(r repo) (*sdk.RepoStatus, error) {
		posted, _, err := r.Repositories.CreateStatus(ctx, r.owner, r.name, commit, sdk.RepoStatus{
			Context: &status.Name, State: new(string(status.State)), Description: &status.Description, TargetURL: &status.URL,
		})
		return posted, err
	})
	return err
}

// SetComment implements forge.Forge.
func (f *Forge) SetComment(ctx context.Context, pr forge.PullRequest, id int64, body string) (int64, error) {
	return in(ctx, f, pr.Repository, "write the comment", func(r repo) (int64, error) {
		edit := func(id int64) (int64, error) {
			_, _, err := r.Issues.UpdateComment(ctx, r.owner, r.name, id, sdk.IssueCommentRequest{Body: body})
			return id, err
		}
		if id != 0 {
			if id, err := edit(id); statusOf(err) != http.StatusNotFound {
				return id, err
			}
		}
		comments, err := all(r.Issues.ListCommentsIter(ctx, r.owner, r.name, pr.Number, &sdk.IssueListCommentsOptions{ListOptions: *fullPages()}))
		if err != nil {
			return 0, err
		}
		for _, comment := range comments {
			if !strings.HasPrefix(comment.GetBody(), forge.CommentMarker) {
				continue
			}
			if self, err := f.ownLogin(ctx); err != nil {
				return 0, err
			} else if comment.GetUser().GetLogin() == self {
				return edit(comment.GetID())
			}
		}
		added, _, err := r.Issues.CreateComment(ctx, r.owner, r.name, pr.Number, sdk.IssueCommentRequest{Body: body})
		return added.GetID(), err
	})
}
