package github

import (
	"context"
	"slices"
	"time"

	sdk "github.com/google/go-github/v94/github"

	"quorate/internal/forge"
)

// OpenPullRequests implements forge.Forge.
func (f *Forge) OpenPullRequests(ctx context.Context, repository string) ([]forge.PullRequest, error) {
	return in(ctx, f, repository, "list the pull requests", func(r repo) ([]forge.PullRequest, error) {
		return r.pullRequests(ctx, sdk.PullRequestListOptions{State: "open", Sort: "created", Direction: "asc"}).All()
	})
}

// RecentPullRequests implements forge.Forge.
func (f *Forge) RecentPullRequests(ctx context.Context, repository string, since time.Time) ([]forge.PullRequest, error) {
	return in(ctx, f, repository, "list the pull requests", func(r repo) ([]forge.PullRequest, error) {
		return r.pullRequests(ctx, sdk.PullRequestListOptions{State: "all", Sort: "updated", Direction: "desc"}).BackTo(since)
	})
}

func (r repo) pullRequests(ctx context.Context, options sdk.PullRequestListOptions) forge.Pages {
	return func(page int) (listed []forge.PullRequest, more bool, err error) {
		options.ListOptions = sdk.ListOptions{Page: page, PerPage: pageSize}
		found, response, err := r.PullRequests.List(ctx, r.owner, r.name, &options)
		for _, pr := range found {
			listed = append(listed, pullRequest(pr))
		}
		return listed, err == nil && response.NextPage != 0, err
	}
}

// PullRequest implements forge.Forge.
func (f *Forge) PullRequest(ctx context.Context, repository string, number int) (forge.PullRequest, error) {
	return in(ctx, f, repository, "read a pull request", func(r repo) (forge.PullRequest, error) {
		pr, _, err := r.PullRequests.Get(ctx, r.owner, r.name, number)
		if err != nil {
			return forge.PullRequest{}, err
		}
		return pullRequest(pr), nil
	})
}

func pullRequest(pr *sdk.PullRequest) forge.PullRequest {
	head, base := pr.GetHead(), pr.GetBase()
	read := forge.PullRequest{
		ID: pr.GetID(), Repository: base.GetRepo().GetFullName(), Number: pr.GetNumber(),
		URL: pr.GetHTMLURL(), Title: pr.GetTitle(), Body: pr.GetBody(), Author: account(pr.GetUser()),
		State: forge.Closed, Draft: pr.GetDraft(), UpdatedAt: pr.GetUpdatedAt().Time, MergedAt: pr.GetMergedAt().Time,
		Head: head.GetSHA(), HeadBranch: head.GetRef(), Fork: head.GetRepo().GetID() != base.GetRepo().GetID(),
		Base: base.GetRef(), BaseCommit: base.GetSHA(),
	}
	if !read.MergedAt.IsZero() {
		read.State = forge.Merged
	} else if pr.GetState() == "open" {
		read.State = forge.Open
	}
	for _, label := range pr.Labels {
		read.Labels = append(read.Labels, label.GetName())
	}
	return read
}

// Reviews implements forge.Forge.
func (f *Forge) Reviews(ctx context.Context, pr forge.PullRequest) ([]forge.Review, error) {
	return in(ctx, f, pr.Repository, "list the reviews", func(r repo) (reviews []forge.Review, err error) {
		found, err := all(r.PullRequests.ListReviewsIter(ctx, r.owner, r.name, pr.Number, fullPages()))
		for _, each := range found {
			state := each.GetState()
			review := forge.Review{
				ID: each.GetID(), Reviewer: account(each.GetUser()), Approves: state == "APPROVED", Dismissed: state == "DISMISSED",
				Commit: each.GetCommitID(), Body: each.GetBody(), SubmittedAt: each.GetSubmittedAt().Time,
			}
			if (review.Approves || review.Dismissed || state == "CHANGES_REQUESTED") && review.Reviewer.ID != 0 && review.Commit != "" {
				reviews = append(reviews, review)
			}
		}
		// A review has its place in the list from when its draft was begun.
		slices.SortStableFunc(reviews, func(a, b forge.Review) int { return a.SubmittedAt.Compare(b.SubmittedAt) })
		return reviews, err
	})
}

// LineComments implements forge.Forge. It reads the whole pull request's, which have their lines. GitHub describes the list of one review's as legacy.
func (f *Forge) LineComments(ctx context.Context, pr forge.PullRequest, reviewID int64) ([]forge.LineComment, error) {
	return in(ctx, f, pr.Repository, "list a review's comments", func(r repo) (comments []forge.LineComment, err error) {
		found, err := all(r.PullRequests.ListCommentsIter(ctx, r.owner, r.name, pr.Number, &sdk.PullRequestListCommentsOptions{ListOptions: *fullPages()}))
		for _, each := range found {
			if each.GetPullRequestReviewID() == reviewID {
				comments = append(comments, forge.LineComment{Path: each.GetPath(), Line: each.GetOriginalLine(), Removed: each.GetSide() == "LEFT", Body: each.GetBody()})
			}
		}
		return comments, err
	})
}
