package gitea

import (
	"context"
	"errors"
	"net/http"
	"strings"

	sdk "code.gitea.io/sdk/gitea"

	"quorate/internal/forge"
)

// Status implements forge.Forge.
func (f *Forge) Status(ctx context.Context, repository, commit, name string) (latest forge.Status, err error) {
	owner, repo := split(repository)
	found, err := all("list the statuses", func(page sdk.ListOptions) ([]*sdk.Status, *sdk.Response, error) {
		return f.client(ctx).ListStatuses(owner, repo, commit, sdk.ListStatusesOption{ListOptions: page})
	})
	// The list is in order of whole seconds, so only the ids tell which came last.
	var latestID int64
	for _, status := range found {
		if status.Context == name && status.ID > latestID {
			latestID, latest = status.ID, forge.Status{Name: name, State: forge.StatusState(status.State), Description: status.Description, URL: status.TargetURL}
		}
	}
	return latest, err
}

// SetStatus implements forge.Forge.
func (f *Forge) SetStatus(ctx context.Context, repository, commit string, status forge.Status) error {
	owner, name := split(repository)
	_, response, err := f.client(ctx).CreateStatus(owner, name, commit, sdk.CreateStatusOption{
		Context: status.Name, State: sdk.StatusState(status.State), Description: status.Description, TargetURL: status.URL,
	})
	return explain("post the status", response, err)
}

// SetComment implements forge.Forge.
func (f *Forge) SetComment(ctx context.Context, pr forge.PullRequest, id int64, body string) (_ int64, err error) {
	if id != 0 {
		if err := f.editComment(ctx, pr, id, body); !errors.Is(err, forge.ErrNotFound) {
			return id, err
		}
	}
	if id, err = f.ownComment(ctx, pr); err != nil {
		return 0, err
	} else if id != 0 {
		return id, f.editComment(ctx, pr, id, body)
	}
	owner, name := split(pr.Repository)
	comment, response, err := f.client(ctx).CreateIssueComment(owner, name, int64(pr.Number), sdk.CreateIssueCommentOption{Body: body})
	if err != nil {
		return 0, explain("add the comment", response, err)
	}
	return comment.ID, nil
}

func (f *Forge) editComment(ctx context.Context, pr forge.PullRequest, id int64, body string) error {
	owner, name := split(pr.Repository)
	_, response, err := f.client(ctx).EditIssueComment(owner, name, id, sdk.EditIssueCommentOption{Body: body})
	// That is Gitea's answer for a line of the timeline that is no comment.
	if response != nil && response.StatusCode == http.StatusNoContent {
		return forge.ErrNotFound
	}
	return explain("edit the comment", response, err)
}

// ownComment returns 0 if there is none. Anyone can write the marker, so the comment's author must be the token's account.
func (f *Forge) ownComment(ctx context.Context, pr forge.PullRequest) (int64, error) {
	owner, name := split(pr.Repository)
	// Gitea does not page this list.
	comments, response, err := f.client(ctx).ListIssueComments(owner, name, int64(pr.Number), sdk.ListIssueCommentOptions{Page: -1})
	if err != nil {
		return 0, explain("list the comments", response, err)
	}
	for _, comment := range comments {
		if !strings.HasPrefix(comment.Body, forge.CommentMarker) {
			continue
		}
		self, response, err := f.client(ctx).GetMyUserInfo()
		if err != nil {
			return 0, explain("read the token's account", response, err)
		}
		if account(comment.Poster).ID == self.ID {
			return comment.ID, nil
		}
	}
	return 0, nil
}
