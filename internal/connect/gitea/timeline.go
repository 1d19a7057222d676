package gitea

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"

	sdk "code.gitea.io/sdk/gitea"

	"quorate/internal/forge"
)

// event is a line of a pull request's timeline. The client's own type for it cannot hold a label.
type event struct {
	Type string
	User *sdk.User
	At   time.Time `json:"created_at"`
}

// readTimeline adds who pushed, and when the pull request was retargeted and reopened.
func (f *Forge) readTimeline(ctx context.Context, pr forge.PullRequest, changes *forge.Changes) error {
	events, response, err := f.timeline(ctx, pr)
	for _, event := range events {
		switch event.Type {
		case "pull_push":
			changes.Pushers, changes.Contributors = append(changes.Pushers, account(event.User)), append(changes.Contributors, account(event.User))
		case "change_target_branch":
			changes.BaseSetAt = event.At.UTC()
		case "reopen":
			changes.ReopenedAt = event.At.UTC()
		}
	}
	return explain("read the timeline", response, err)
}

// timeline asks for no page, and so gets it whole. Its pages do not say whether another follows.
func (f *Forge) timeline(ctx context.Context, pr forge.PullRequest) (events []event, _ *sdk.Response, _ error) {
	address, err := url.JoinPath(f.URL, "api/v1/repos", pr.Repository, "issues", fmt.Sprint(pr.Number), "timeline")
	if err != nil {
		return nil, nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, nil, err
	}
	request.Header.Set("Authorization", "token "+f.Token)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, nil, err
	}
	defer response.Body.Close()
	if err = errors.New(response.Status); response.StatusCode == http.StatusOK {
		err = json.NewDecoder(response.Body).Decode(&events)
	}
	return events, &sdk.Response{Response: response}, err
}
