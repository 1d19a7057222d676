package gitea

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	sdk "code.gitea.io/sdk/gitea"
	"golang.org/x/sync/errgroup"

	"quorate/internal/forge"
)

// Changes checks each list against the head, which Gitea shows a moment before its lists have it.
func (f *Forge) Changes(ctx context.Context, pr forge.PullRequest) (changes forge.Changes, err error) {
	// Gitea runs git several times for each of these.
	var reads errgroup.Group
	reads.Go(func() (err error) { changes.Paths, err = f.paths(ctx, pr); return err })
	reads.Go(func() (err error) { changes.Contributors, err = f.committers(ctx, pr); return err })
	if err = reads.Wait(); err == nil {
		err = f.readTimeline(ctx, pr, &changes)
	}
	if err != nil {
		return forge.Changes{}, err
	}
	return changes, nil
}

func (f *Forge) paths(ctx context.Context, pr forge.PullRequest) (paths []string, err error) {
	owner, name := split(pr.Repository)
	files, err := all("list the changed files", func(page sdk.ListOptions) ([]*sdk.ChangedFile, *sdk.Response, error) {
		return f.client(ctx).ListPullRequestFiles(owner, name, int64(pr.Number), sdk.ListPullRequestFilesOptions{ListOptions: page})
	})
	for _, file := range files {
		if !strings.HasSuffix(file.ContentsURL, "?ref="+pr.Head) {
			return nil, forge.ErrLagging
		}
		if paths = append(paths, file.Filename); file.PreviousFilename != "" {
			paths = append(paths, file.PreviousFilename)
		}
	}
	return paths, err
}

func (f *Forge) committers(ctx context.Context, pr forge.PullRequest) (accounts []forge.Account, err error) {
	commits, err := all("list the commits", func(page sdk.ListOptions) (found []*sdk.Commit, response *sdk.Response, err error) {
		response, err = f.get(ctx, pr, "pulls/%d/commits", fmt.Sprintf("page=%d&limit=%d&files=false&verification=false", page.Page, page.PageSize), &found)
		return found, response, err
	})
	if len(commits) > 0 && commits[0].SHA != pr.Head {
		return nil, forge.ErrLagging
	}
	for _, commit := range commits {
		accounts = append(accounts, account(commit.Author), account(commit.Committer))
	}
	return accounts, err
}

// event is a line of a pull request's timeline. The client's own type for it cannot hold a label.
type event struct {
	Type string
	User *sdk.User
	At   time.Time `json:"created_at"`
}

// readTimeline adds who pushed, and when the pull request was retargeted and reopened.
func (f *Forge) readTimeline(ctx context.Context, pr forge.PullRequest, changes *forge.Changes) error {
	// Asked for no page, Gitea gives it whole. Its pages do not say whether another follows.
	var events []event
	response, err := f.get(ctx, pr, "issues/%d/timeline", "", &events)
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

// get reads something of a pull request that the client cannot ask for. The path has a place for its number.
func (f *Forge) get(ctx context.Context, pr forge.PullRequest, path, query string, into any) (*sdk.Response, error) {
	address, err := url.JoinPath(f.URL, "api/v1/repos", pr.Repository, fmt.Sprintf(path, pr.Number))
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address+"?"+query, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "token "+f.Token)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if err = errors.New(response.Status); response.StatusCode == http.StatusOK {
		err = json.NewDecoder(response.Body).Decode(into)
	}
	return &sdk.Response{Response: response}, err
}
