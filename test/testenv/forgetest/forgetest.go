// Package forgetest is a forge in memory, with one repository, for tests that need many calls or faults in the middle of one.
package forgetest

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"quorate/internal/forge"
	"quorate/internal/forge/codeowners"
)

// Repository is the one that there is.
const Repository = "acme/shop"

// Forge is what the reconciler calls of a forge.Forge. It is for one goroutine.
type Forge struct {
	forge.Forge
	// Now is its clock.
	Now          func() time.Time
	PullRequests []*PullRequest
	// Statuses has the latest on each commit.
	Statuses map[string]forge.Status
	// Owners is its CODEOWNERS.
	Owners string
	// Fault, if set, gives the error of each call. A status is posted whatever it gives the second time, as when an answer is lost.
	Fault func() error
	// Posted, if set, hears of each status.
	Posted func(commit string, status forge.Status)

	ids int64
}

// PullRequest changes one file, unless it is given others.
type PullRequest struct {
	forge.PullRequest
	Paths      []string
	Reviews    []forge.Review
	ReopenedAt time.Time
}

// Account takes a login's digits and letters for its id.
func Account(login string) forge.Account {
	id, _ := strconv.ParseInt(login, 36, 64) // Any other login is nobody's.
	return forge.Account{ID: id, Login: login}
}

// Open opens a pull request into main.
func (f *Forge) Open(author string) *PullRequest {
	number := len(f.PullRequests) + 1
	pr := &PullRequest{ID: int64(number), Number: number, Repository: Repository, Title: "A change", Author: Account(author), State: forge.Open, Base: "main", Paths: []string{"basket.go"}}
	f.PullRequests = append(f.PullRequests, pr)
	f.Push(pr)
	return pr
}

// Push gives a pull request a new head.
func (f *Forge) Push(pr *PullRequest) {
	f.ids++
	pr.Head, pr.UpdatedAt = fmt.Sprint("commit", f.ids), f.Now()
}

// Review reviews the head.
func (f *Forge) Review(pr *PullRequest, login string, approves bool) {
	f.ids++
	pr.UpdatedAt = f.Now()
	pr.Reviews = append(pr.Reviews, forge.Review{ID: f.ids, Reviewer: Account(login), Approves: approves, Commit: pr.Head, SubmittedAt: pr.UpdatedAt})
}

// SetState closes, reopens or merges.
func (f *Forge) SetState(pr *PullRequest, state forge.State) {
	if pr.State, pr.UpdatedAt = state, f.Now(); state == forge.Open {
		pr.ReopenedAt = pr.UpdatedAt
	} else if state == forge.Merged {
		pr.MergedAt = pr.UpdatedAt
	}
}

func (f *Forge) fault() error {
	if f.Fault == nil {
		return nil
	}
	return f.Fault()
}

// ReadHook takes a pull request's number, unsigned.
func (f *Forge) ReadHook(_ func(string) string, body []byte) (forge.Hint, error) {
	number, err := strconv.Atoi(string(body))
	return forge.Hint{Repository: Repository, Number: number}, err
}

// Account implements forge.Forge.
func (f *Forge) Account(_ context.Context, login string) (forge.Account, error) {
	return Account(login), f.fault()
}

// Codeowners implements forge.Forge.
func (f *Forge) Codeowners(pr forge.PullRequest) (codeowners.Syntax, string) {
	return codeowners.GitHub, pr.Base
}

// File implements forge.Forge.
func (f *Forge) File(context.Context, string, string, string) ([]byte, error) {
	return []byte(f.Owners), f.fault()
}

// OpenPullRequests implements forge.Forge.
func (f *Forge) OpenPullRequests(ctx context.Context, repository string) ([]forge.PullRequest, error) {
	all, err := f.RecentPullRequests(ctx, repository, time.Time{})
	return slices.DeleteFunc(all, func(pr forge.PullRequest) bool { return pr.State != forge.Open }), err
}

// RecentPullRequests has them all on one page.
func (f *Forge) RecentPullRequests(context.Context, string, time.Time) (all []forge.PullRequest, err error) {
	for _, pr := range f.PullRequests {
		all = append(all, pr.PullRequest)
	}
	return all, f.fault()
}

// PullRequest implements forge.Forge.
func (f *Forge) PullRequest(_ context.Context, _ string, number int) (forge.PullRequest, error) {
	return f.PullRequests[number-1].PullRequest, f.fault()
}

// Changes implements forge.Forge.
func (f *Forge) Changes(_ context.Context, pr forge.PullRequest) (forge.Changes, error) {
	whole := f.PullRequests[pr.Number-1]
	return forge.Changes{Paths: whole.Paths, ReopenedAt: whole.ReopenedAt}, f.fault()
}

// Reviews implements forge.Forge.
func (f *Forge) Reviews(_ context.Context, pr forge.PullRequest) ([]forge.Review, error) {
	return slices.Clone(f.PullRequests[pr.Number-1].Reviews), f.fault()
}

// LineComments implements forge.Forge.
func (f *Forge) LineComments(context.Context, forge.PullRequest, int64) ([]forge.LineComment, error) {
	return nil, f.fault()
}

// MergeQueue implements forge.Forge.
func (f *Forge) MergeQueue(context.Context, string) ([]forge.MergeGroup, error) {
	return nil, f.fault()
}

// Status implements forge.Forge.
func (f *Forge) Status(_ context.Context, _, commit, _ string) (forge.Status, error) {
	return f.Statuses[commit], f.fault()
}

// SetStatus implements forge.Forge.
func (f *Forge) SetStatus(_ context.Context, _, commit string, status forge.Status) error {
	if err := f.fault(); err != nil {
		return err
	}
	if f.Statuses == nil {
		f.Statuses = map[string]forge.Status{}
	}
	if f.Statuses[commit] = status; f.Posted != nil {
		f.Posted(commit, status)
	}
	return f.fault()
}

// SetComment implements forge.Forge.
func (f *Forge) SetComment(_ context.Context, pr forge.PullRequest, _ int64, _ string) (int64, error) {
	return pr.ID, f.fault()
}
