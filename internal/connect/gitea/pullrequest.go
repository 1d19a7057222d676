package gitea

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	sdk "code.gitea.io/sdk/gitea"

	"quorate/internal/forge"
)

// OpenPullRequests implements forge.Forge.
func (f *Forge) OpenPullRequests(ctx context.Context, repository string) ([]forge.PullRequest, error) {
	return f.pullRequests(ctx, repository, sdk.StateOpen, "oldest").All()
}

// RecentPullRequests implements forge.Forge.
func (f *Forge) RecentPullRequests(ctx context.Context, repository string, since time.Time) ([]forge.PullRequest, error) {
	return f.pullRequests(ctx, repository, sdk.StateAll, "recentupdate").BackTo(since)
}

func (f *Forge) pullRequests(ctx context.Context, repository string, state sdk.StateType, order string) forge.Pages {
	owner, name := split(repository)
	return func(page int) ([]forge.PullRequest, bool, error) {
		options := sdk.ListPullRequestsOptions{Page: page, PageSize: pageSize, State: state, Sort: order}
		found, response, err := f.client(ctx).ListRepoPullRequests(owner, name, options)
		if err != nil {
			return nil, false, explain("list the pull requests", response, err)
		}
		listed := make([]forge.PullRequest, len(found))
		for i := range found {
			if listed[i], err = pullRequest(found[i]); err != nil {
				return nil, false, err
			}
		}
		return listed, response.NextPage != 0, nil
	}
}

// PullRequest implements forge.Forge.
func (f *Forge) PullRequest(ctx context.Context, repository string, number int) (forge.PullRequest, error) {
	owner, name := split(repository)
	found, response, err := f.client(ctx).GetPullRequest(owner, name, int64(number))
	if err != nil {
		return forge.PullRequest{}, explain("read the pull request", response, err)
	}
	return pullRequest(found)
}

func pullRequest(found *sdk.PullRequest) (forge.PullRequest, error) {
	if found == nil || found.Head == nil || found.Base == nil || found.Base.Repository == nil || found.Updated == nil {
		return forge.PullRequest{}, errors.New("a pull request came without its branches")
	}
	pr := forge.PullRequest{
		ID: found.ID, Repository: found.Base.Repository.FullName, Number: int(found.Index), URL: found.HTMLURL, Title: found.Title, Body: found.Body,
		Author: account(found.Poster), State: forge.Closed, Draft: found.Draft, UpdatedAt: found.Updated.UTC(),
		Head: found.Head.Sha, HeadBranch: found.Head.Name, Fork: found.Head.RepoID != found.Base.RepoID, Base: found.Base.Name, BaseCommit: found.Base.Sha,
	}
	// Anyone who can read a repository can open a pull request by a push to refs/for/BASE. Gitea shows that as the repository's own, with no branch.
	if pr.HeadBranch == "" {
		pr.HeadBranch, pr.Fork = found.Head.Ref, true
	}
	for _, label := range found.Labels {
		pr.Labels = append(pr.Labels, label.Name)
	}
	slices.Sort(pr.Labels)
	if found.HasMerged && found.Merged != nil {
		pr.State, pr.MergedAt = forge.Merged, found.Merged.UTC()
	} else if found.State == sdk.StateOpen {
		pr.State = forge.Open
	}
	return pr, nil
}

// Reviews implements forge.Forge.
func (f *Forge) Reviews(ctx context.Context, pr forge.PullRequest) (reviews []forge.Review, err error) {
	owner, name := split(pr.Repository)
	// Gitea counts others' drafts and leaves them out of its pages, so this list is read whole, in one answer.
	found, response, err := f.client(ctx).ListPullReviews(owner, name, int64(pr.Number), sdk.ListPullReviewsOptions{Page: -1})
	if err != nil {
		return nil, explain("list the reviews", response, err)
	}
	for _, review := range found {
		approves, reviewer := review.State == sdk.ReviewStateApproved, account(review.Reviewer)
		if (approves || review.State == sdk.ReviewStateRequestChanges) && reviewer.ID != 0 && review.CommitID != "" {
			reviews = append(reviews, forge.Review{
				ID: review.ID, Reviewer: reviewer, Approves: approves, Dismissed: review.Dismissed,
				Commit: review.CommitID, Body: review.Body, SubmittedAt: review.Submitted.UTC(),
			})
		}
	}
	slices.SortFunc(reviews, func(a, b forge.Review) int {
		return cmp.Or(a.SubmittedAt.Compare(b.SubmittedAt), cmp.Compare(a.ID, b.ID))
	})
	return reviews, nil
}

// LineComments implements forge.Forge.
func (f *Forge) LineComments(ctx context.Context, pr forge.PullRequest, reviewID int64) (comments []forge.LineComment, err error) {
	owner, name := split(pr.Repository)
	// Gitea does not page this list, and gives it in no order.
	found, response, err := f.client(ctx).ListPullReviewComments(owner, name, int64(pr.Number), reviewID)
	slices.SortFunc(found, func(a, b *sdk.PullReviewComment) int { return cmp.Compare(a.ID, b.ID) })
	for _, comment := range found {
		line := cmp.Or(comment.LineNum, comment.OldLineNum)
		comments = append(comments, forge.LineComment{Path: comment.Path, Line: int(min(line, math.MaxInt32)), Removed: line != comment.LineNum, Body: comment.Body})
	}
	return comments, explain("list a review's comments", response, err)
}
