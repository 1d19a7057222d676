package forge

import "time"

// PullRequest is what the forge says of one in a single answer.
type PullRequest struct {
	// ID is unique on the forge, and outlasts a renaming of the repository.
	ID int64
	// Repository is the one that it would be merged into, as the forge spells it.
	Repository       string
	Number           int
	URL, Title, Body string
	Author           Account
	Labels           []string

	State State
	Draft bool
	// UpdatedAt moves when it is pushed to, edited, labelled, reviewed or commented on.
	UpdatedAt time.Time
	// MergedAt is zero unless it was merged.
	MergedAt time.Time

	// Head is the commit that would be merged, or was, and HeadBranch its branch.
	Head, HeadBranch string
	// Fork means that HeadBranch is no branch of Repository, so whoever pushes to it may have no right to write there.
	Fork bool
	// Base is the branch that it would be merged into, and BaseCommit a recent commit of that branch.
	Base, BaseCommit string
}

// State is where a pull request is in its life.
type State string

const (
	Open State = "open"
	// Closed is without a merge.
	Closed State = "closed"
	Merged State = "merged"
)

// Changes is what a pull request brings, and who had a hand in it.
type Changes struct {
	// Paths has each changed file, and both names of one that was renamed.
	Paths []string
	// Contributors are the commits' authors and committers, and whoever pushed, in any order and maybe repeated.
	// One whom the forge cannot match to an account is the zero Account. The forge's own committer is left out.
	Contributors []Account
	// Pushers are those of them whom the forge saw push. A commit's own names prove nothing.
	Pushers []Account
	// BaseSetAt is when the base was last changed, by the forge's clock, or zero if it never was.
	BaseSetAt time.Time
	// ReopenedAt is when it was last reopened, or zero if it never was.
	ReopenedAt time.Time
	// HeadPushedAt is when the head was first pushed, on a forge that moves approvals to later commits. It is zero if that is not known.
	HeadPushedAt time.Time
}

// Review is an approval, or a request for changes.
type Review struct {
	// ID is unique on the forge.
	ID       int64
	Reviewer Account
	// Approves is false for a request for changes. It means nothing once the review is Dismissed.
	Approves  bool
	Dismissed bool
	// Commit is what the forge says was reviewed. GitHub may move it to a later commit, so the caller keeps the first that it saw.
	Commit      string
	Body        string
	SubmittedAt time.Time
}

// LineComment is a reviewer's comment on a line of the commit that was reviewed, or with no Line on a whole file.
type LineComment struct {
	Path string
	Line int
	// Removed means that the line is counted in the base's file.
	Removed bool
	Body    string
}

// MergeGroup is a commit that a merge queue has made, and would put on Base.
type MergeGroup struct {
	Commit, Base string
	// Heads has, by number, every pull request that the commit would merge, with those ahead of it in the queue, and the head that each had.
	Heads map[int]string
}
