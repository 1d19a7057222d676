package pullrequest

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"quorate/internal/base/refusal"
	"quorate/internal/forge"
	"quorate/internal/identity"
	"quorate/internal/policy"
	"quorate/internal/task"
)

func stateOf(pr forge.PullRequest) task.PullRequestState {
	switch {
	case pr.State == forge.Merged:
		return task.Merged
	case pr.State != forge.Open:
		return task.Closed
	case pr.Draft:
		return task.Draft
	default:
		return task.Ready
	}
}

func (r *Reconciler) proposal(pr forge.PullRequest) task.FollowPullRequest {
	return task.FollowPullRequest{Title: pr.Title, Body: pr.Body, Labels: pr.Labels,
		Forge: r.Name, Repository: pr.Repository, Number: pr.Number, URL: pr.URL, State: stateOf(pr),
		Commit: pr.Head, Branch: pr.HeadBranch, Base: pr.Base, Fork: pr.Fork}
}

// describe adds an open pull request's changes and reviews, with its accounts turned into people and agents.
func (r *Reconciler) describe(ctx context.Context, follow *task.FollowPullRequest, pr forge.PullRequest, changes forge.Changes, reviews []forge.Review) error {
	accounts := slices.Concat([]forge.Account{pr.Author}, changes.Pushers, changes.Contributors)
	involved := slices.Clone(accounts)
	for _, review := range reviews {
		involved = append(involved, review.Reviewer)
	}
	holders, err := r.holders(ctx, involved)
	if err != nil {
		return err
	}

	follow.Paths, follow.BaseSetAt, follow.ReopenedAt = changes.Paths, instant(changes.BaseSetAt), instant(changes.ReopenedAt)
	for i, account := range accounts {
		known := holders[account.ID]
		follow.UnknownAuthor = follow.UnknownAuthor || len(known) == 0
		for _, holder := range known {
			if proven := i <= len(changes.Pushers) && len(known) == 1; proven {
				follow.Authors = append(follow.Authors, holder.Participant)
			} else {
				follow.Named = append(follow.Named, holder.Participant)
			}
		}
	}
	openers := holders[pr.Author.ID]
	stranger := func(account forge.Account) bool {
		return !slices.ContainsFunc(holders[account.ID], func(h identity.LoginHolder) bool { return !h.Disabled })
	}
	// One who is known can open a pull request from a fork that others push to.
	follow.ByStranger = pr.Fork && (stranger(pr.Author) || slices.ContainsFunc(changes.Pushers, stranger))
	if len(openers) == 1 && !openers[0].Person {
		follow.Runner = openers[0].ID
	}

	for _, review := range reviews {
		seen := task.ForgeReview{
			ID: review.ID, Login: review.Reviewer.Login, Approves: review.Approves, Dismissed: review.Dismissed,
			Commit: review.Commit, At: instant(review.SubmittedAt),
		}
		// GitHub may move an approval to a later commit before Quorate first sees it.
		if review.Approves && review.SubmittedAt.Before(changes.HeadPushedAt) {
			seen.Commit = ""
		}
		switch known := holders[review.Reviewer.ID]; {
		// To pass over it could be to pass over a rejection.
		case len(known) > 1 && known[0].Person && review.Commit == pr.Head && !review.Dismissed:
			return refusal.Conflict.Errorf("The login %s is both %s's and %s's. An admin must take it from one.", review.Reviewer.Login, known[0].ID, known[1].ID)
		case len(known) == 1 && known[0].Person && !known[0].Disabled:
			seen.Person = known[0].ID
		}
		follow.Reviews = append(follow.Reviews, seen)
	}
	return nil
}

func instant(t time.Time) task.Instant {
	if t.IsZero() {
		return 0
	}
	return task.At(t)
}

// holders maps an account's id to those whose account it is, people first. A login is tied to the first account that is seen with it,
// so a renamed account stays its holder's, and whoever takes up the old login is a stranger. "#42" names an account by its id.
func (r *Reconciler) holders(ctx context.Context, accounts []forge.Account) (map[int64][]identity.LoginHolder, error) {
	all, err := r.Directory.LoginHolders(ctx, r.Name)
	if err != nil {
		return nil, err
	}
	tied, err := r.Ledger.Accounts(ctx)
	if err != nil {
		return nil, err
	}
	byLogin := map[string]int64{}
	for _, account := range accounts {
		byLogin[strings.ToLower(account.Login)], byLogin[fmt.Sprint("#", account.ID)] = account.ID, account.ID
	}
	holders := map[int64][]identity.LoginHolder{}
	for _, holder := range all {
		login := strings.ToLower(holder.Login)
		name := tieName(holder.Participant, login)
		id := tied[name]
		if id == 0 && byLogin[login] > 0 {
			id = byLogin[login]
			if err := r.Ledger.KeepAccount(ctx, name, id); err != nil {
				return nil, err
			}
		}
		if id != 0 {
			holders[id] = append(holders[id], holder)
		}
	}
	return holders, nil
}

func tieName(holder policy.Participant, login string) string {
	return digest([]any{holder.ID, holder.Person, login})
}

// textOf returns what a review says. For a request for changes that takes a request, since the runner needs its comments on lines too.
func (r *Reconciler) textOf(ctx context.Context, pr forge.PullRequest, reviews []forge.Review, id int64) (string, error) {
	at := slices.IndexFunc(reviews, func(review forge.Review) bool { return review.ID == id })
	if at < 0 {
		return "", forge.ErrLagging
	}
	if reviews[at].Approves {
		return reviews[at].Body, nil
	}
	comments, err := r.Forge.LineComments(ctx, pr, id)
	paragraphs := []string{reviews[at].Body}
	for _, comment := range comments {
		place := comment.Path
		if comment.Removed {
			place += fmt.Sprintf(", line %d of the base", comment.Line)
		} else if comment.Line > 0 {
			place += fmt.Sprintf(", line %d", comment.Line)
		}
		paragraphs = append(paragraphs, place+":\n"+comment.Body)
	}
	return strings.Join(paragraphs, "\n\n"), err
}
