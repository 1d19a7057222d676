package pullrequest

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"quorate/internal/forge"
)

// Ledger is what a Reconciler remembers of its forge, beside the tasks.
type Ledger interface {
	// Lock returns nil if the repository is locked already.
	Lock(ctx context.Context, repository string, now time.Time, holdFor time.Duration) (unlock func(), err error)

	// Record returns the zero Record if there is none.
	Record(ctx context.Context, repository string, number int) (Record, error)
	Records(ctx context.Context, repository string) ([]Record, error)
	Keep(ctx context.Context, repository string, record Record) error
	Forget(ctx context.Context, repository string, number int) error

	// Bookmark returns the zero Bookmark for a repository that has not been swept.
	Bookmark(ctx context.Context, repository string) (Bookmark, error)
	KeepBookmark(ctx context.Context, repository string, bookmark Bookmark) error

	// Accounts maps a name for a holder and their login to the account that had the login when it was first seen.
	Accounts(ctx context.Context) (map[string]int64, error)
	KeepAccount(ctx context.Context, name string, id int64) error
}

// Record is what was last read of a pull request, until it is over, and written to it. It spares the forge requests, and is never enough for a success.
type Record struct {
	Number int    `json:"number"`
	TaskID string `json:"task_id"`
	// Commit and Base are noted before a status is posted for them, so that it can be withdrawn whatever fails.
	Commit string `json:"commit"`
	Base   string `json:"base"`
	// Status is the last that is known to have been posted there.
	Status   forge.Status `json:"status,omitzero"`
	PostedAt time.Time    `json:"posted_at,omitzero"`
	// Released means that the last read went well, and found its task to release that commit.
	Released bool `json:"released,omitempty"`
	// MayBeQueued means that a merge queue's commit may have a success that rests on this pull request.
	MayBeQueued bool `json:"may_be_queued,omitempty"`

	CommentID     int64  `json:"comment_id,omitempty"`
	CommentDigest string `json:"comment_digest,omitempty"`

	// Finished means that all is in line with the read that began at ReadAt, and with the task at TaskVersion.
	Finished    bool      `json:"finished,omitempty"`
	ReadAt      time.Time `json:"read_at,omitzero"`
	TaskVersion int64     `json:"task_version,omitempty"`
	// Digest is of the pull request, which has looked so since SeenAt.
	Digest        string    `json:"digest,omitempty"`
	SeenAt        time.Time `json:"seen_at,omitzero"`
	ReviewsDigest string    `json:"reviews_digest,omitempty"`
	ReportDigest  string    `json:"report_digest,omitempty"`
}

// Bookmark is how far the sweeps have read a repository's pull requests. Its times are by the forge's clock.
type Bookmark struct {
	// Start is the latest update that the first sweep saw. Whatever was merged by then was not Quorate's to gate.
	Start time.Time `json:"start,omitzero"`
	// Latest is the latest update that any sweep has seen, and Digest is of the list that the last one read.
	Latest time.Time `json:"latest,omitzero"`
	Digest string    `json:"digest"`
	// Checked is the last pull request whose status had its turn to be checked.
	Checked int `json:"checked,omitempty"`
}

// since is how far back the next sweep must read. The first needs only to learn where the list starts.
func (b Bookmark) since() time.Time {
	if b.Digest == "" {
		return time.Time{}
	}
	return b.Latest.Add(-settleTime)
}

func (b Bookmark) after(recent []forge.PullRequest, now time.Time) Bookmark {
	// A repository that is empty at first may yet have its history imported.
	if b.Digest == "" {
		b.Latest = now.Add(-recentMerge)
	}
	var digests []string
	for _, pr := range recent {
		if digests = append(digests, digestOf(pr)); pr.UpdatedAt.After(b.Latest) {
			b.Latest = pr.UpdatedAt
		}
	}
	if b.Digest == "" {
		b.Start = b.Latest
	}
	// Those that were updated in the same second come in any order.
	slices.Sort(digests)
	b.Digest = digest(digests)
	return b
}

func digest(value any) string {
	text, _ := json.Marshal(value) // Only plain values are given.
	return fmt.Sprintf("%.16x", sha256.Sum256(text))
}

// digestOf leaves out the base's commit, which every merge moves.
func digestOf(pr forge.PullRequest) string {
	pr.BaseCommit = ""
	return digest(pr)
}
