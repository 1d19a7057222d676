// Package forge is the port to a code host, such as GitHub or Gitea. An adapter translates, and decides nothing.
//
// Every answer is whole or is an error: an adapter follows each list to its end, and never returns part of one.
// It makes each request once, since whoever calls it tries again later.
package forge

import (
	"context"
	"errors"
	"fmt"
	"time"

	"quorate/internal/forge/codeowners"
)

// Forge is one code host, seen through one account. A repository is named "owner/name". It is safe for concurrent use.
type Forge interface {
	// ReadHook checks a webhook's signature, and says what it is about. It makes no request.
	// It returns ErrUnsigned if the signature is missing or wrong, or no secret is set,
	// and the zero Hint for an event that bears on no pull request.
	ReadHook(header func(name string) string, body []byte) (Hint, error)

	// Repositories returns every repository that the account works in.
	Repositories(ctx context.Context) ([]string, error)
	// Account finds who has a login now, whatever its case.
	Account(ctx context.Context, login string) (Account, error)
	// File returns a file's content at a commit, or ErrNotFound if it has no such file.
	File(ctx context.Context, repository, commit, path string) ([]byte, error)
	// Codeowners says how the forge reads that file, and at which revision File finds the base's. It makes no request.
	Codeowners(pr PullRequest) (syntax codeowners.Syntax, revision string)
	// Team returns a team's members, or ErrNotFound, as seen by the account that works in a repository.
	Team(ctx context.Context, repository, organization, team string) ([]Account, error)
	// Check looks at the account's rights, the webhook that should go to hookURL, and the default branch's protection. It writes nothing.
	Check(ctx context.Context, repository, hookURL string) (Findings, error)

	// OpenPullRequests returns them all, drafts included. It may also return one that closed meanwhile.
	OpenPullRequests(ctx context.Context, repository string) ([]PullRequest, error)
	// RecentPullRequests returns those in any state that were updated since a time, and the rest of their last page, in one request a page.
	// With the zero time it returns the first page.
	RecentPullRequests(ctx context.Context, repository string, since time.Time) ([]PullRequest, error)
	// PullRequest reads one afresh, in one request.
	PullRequest(ctx context.Context, repository string, number int) (PullRequest, error)
	// Changes describes exactly the given head and base. If the forge's lists are of another, it returns ErrLagging.
	Changes(ctx context.Context, pr PullRequest) (Changes, error)
	// Reviews returns the approvals and rejections, oldest first, with those that were dismissed.
	// It leaves out comments, drafts of reviews, and reviews that have lost their reviewer or their commit.
	Reviews(ctx context.Context, pr PullRequest) ([]Review, error)
	// LineComments returns those that came with a review.
	LineComments(ctx context.Context, pr PullRequest, reviewID int64) ([]LineComment, error)
	// MergeQueue returns the commits that wait in the repository's merge queues. A forge that has none makes no request.
	MergeQueue(ctx context.Context, repository string) ([]MergeGroup, error)

	// Status returns the latest status of that name on a commit, whoever posted it, or the zero Status if there is none.
	Status(ctx context.Context, repository, commit, name string) (Status, error)
	// SetStatus posts a status. It goes to the base repository, even for a fork's commit.
	SetStatus(ctx context.Context, repository, commit string, status Status) error
	// SetComment makes the account's one comment on a pull request read as body, which starts with CommentMarker, and returns its id.
	// It edits the comment of the given id. If that is 0 or gone, it edits the account's own comment that has the marker, or else adds one.
	SetComment(ctx context.Context, pr PullRequest, id int64, body string) (int64, error)
}

var (
	// ErrUnsigned is a webhook that the forge cannot be shown to have sent.
	ErrUnsigned = errors.New("the signature is missing or wrong")
	// ErrNotFound means that the forge has no such thing, or hides it from the account.
	ErrNotFound = errors.New("not found on the forge")
	// ErrCutShort is a list that is longer than the forge will give. Asking again does not help.
	ErrCutShort = errors.New("the forge will not give the whole list")
	// ErrLagging means that the forge's answers are of different moments. Asking again soon helps.
	ErrLagging = errors.New("the forge has not caught up with the last push")
)

// RateLimitError is the forge's refusal to answer before a time.
type RateLimitError struct{ Until time.Time }

func (e *RateLimitError) Error() string {
	return fmt.Sprintf("the forge's rate limit is reached until %s", e.Until.UTC().Format(time.RFC3339))
}

// Account is a user or a bot. Logins are renamed and reused, so only ID says who it is.
type Account struct {
	ID    int64
	Login string
}
