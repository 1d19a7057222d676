package github

import (
	"context"
	"slices"
	"time"

	sdk "github.com/google/go-github/v94/github"

	"quorate/internal/forge"
)

const (
	// GitHub cuts a comparison's files, and a pull request's, at these numbers without a word.
	maxComparedFiles, maxListedFiles = 300, 3000
	// maxCommits is where GitHub's own pages stop.
	maxCommits = 250
)

// Changes implements forge.Forge.
func (f *Forge) Changes(ctx context.Context, pr forge.PullRequest) (forge.Changes, error) {
	return in(ctx, f, pr.Repository, "read the changes", func(r repo) (changes forge.Changes, err error) {
		commits, files, err := r.compare(ctx, pr)
		listed := len(files) >= maxComparedFiles
		if listed {
			files, err = all(r.PullRequests.ListFilesIter(ctx, r.owner, r.name, pr.Number, fullPages()))
		}
		if err != nil {
			return changes, err
		}
		if changes.BaseSetAt, changes.ReopenedAt, err = r.history(ctx, pr.Number); err != nil {
			return changes, err
		}
		now, _, err := r.PullRequests.Get(ctx, r.owner, r.name, pr.Number)
		switch {
		case err != nil:
			return changes, err
		case now.GetHead().GetSHA() != pr.Head || now.GetBase().GetRef() != pr.Base:
			return changes, forge.ErrLagging
		case listed && len(files) >= maxListedFiles && len(files) != now.GetChangedFiles():
			return changes, forge.ErrCutShort
		case listed && len(files) != now.GetChangedFiles():
			return changes, forge.ErrLagging
		}

		for _, file := range files {
			if changes.Paths = append(changes.Paths, file.GetFilename()); file.GetPreviousFilename() != "" {
				changes.Paths = append(changes.Paths, file.GetPreviousFilename())
			}
		}
		for _, commit := range commits {
			if changes.Contributors = append(changes.Contributors, account(commit.GetAuthor())); !committedByGitHub(commit) {
				changes.Contributors = append(changes.Contributors, account(commit.GetCommitter()))
			}
		}
		return changes, r.addPushes(ctx, &changes, now, commits)
	})
}

// compare names both commits, so its answer cannot be of another push, as a pull request's own lists can.
func (r repo) compare(ctx context.Context, pr forge.PullRequest) (commits []*sdk.RepositoryCommit, files []*sdk.CommitFile, err error) {
	for page := 1; ; page++ {
		found, _, err := r.Repositories.CompareCommits(ctx, r.owner, r.name, pr.BaseCommit, pr.Head, &sdk.ListOptions{Page: page, PerPage: pageSize})
		if err != nil {
			return nil, nil, err
		}
		if page == 1 {
			files = found.Files
		}
		switch commits = append(commits, found.Commits...); {
		case len(commits) >= found.GetTotalCommits():
			return commits, files, nil
		case len(found.Commits) == 0 || found.GetTotalCommits() > maxCommits:
			return nil, nil, forge.ErrCutShort
		}
	}
}

func committedByGitHub(commit *sdk.RepositoryCommit) bool {
	return commit.GetCommitter().GetLogin() == "web-flow" || commit.GetCommitter().GetID() == 0 && commit.GetCommit().GetCommitter().GetName() == "GitHub Enterprise"
}

func (r repo) history(ctx context.Context, number int) (baseSetAt, reopenedAt time.Time, err error) {
	events, err := all(r.Issues.ListIssueEventsIter(ctx, r.owner, r.name, number, fullPages()))
	for _, event := range events {
		switch event.GetEvent() {
		case "base_ref_changed", "automatic_base_change_succeeded":
			baseSetAt = event.GetCreatedAt().Time
		case "reopened":
			reopenedAt = event.GetCreatedAt().Time
		}
	}
	return baseSetAt, reopenedAt, err
}

// addPushes reads the branch's activity, newest first, back to the first push that is no part of the pull request.
// If that does not show who pushed the head, as in a fork that is private or gone, someone unknown did.
func (r repo) addPushes(ctx context.Context, changes *forge.Changes, pr *sdk.PullRequest, commits []*sdk.RepositoryCommit) error {
	head := pr.GetHead()
	if source := head.GetRepo(); source != nil {
		options := &sdk.ListRepositoryActivityOptions{Ref: "refs/heads/" + head.GetRef(), PerPage: pageSize}
		for push, err := range r.Repositories.ListRepositoryActivitiesIter(ctx, source.GetOwner().GetLogin(), source.GetName(), options) {
			if isHidden(err) && source.GetID() != pr.GetBase().GetRepo().GetID() {
				break
			} else if err != nil {
				return err
			}
			at := push.GetTimestamp().Time
			if at.Before(pr.GetCreatedAt().Time) && !slices.ContainsFunc(commits, func(c *sdk.RepositoryCommit) bool { return c.GetSHA() == push.After }) {
				break
			}
			if changes.Pushers = append(changes.Pushers, account(&sdk.User{ID: new(push.GetActor().GetID()), Login: new(push.GetActor().GetLogin())})); len(changes.Pushers) > maxItems {
				return forge.ErrCutShort
			}
			if push.After == head.GetSHA() {
				changes.HeadPushedAt = at
			}
		}
	}
	if changes.Contributors = append(changes.Contributors, changes.Pushers...); changes.HeadPushedAt.IsZero() {
		changes.Contributors = append(changes.Contributors, forge.Account{})
	}
	return nil
}
