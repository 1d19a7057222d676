// Package table is the port to storage: items under two-part keys, conditional
// batches of writes, and a feed of changes. It holds no rule of the domain.
package table

import (
	"context"
	"errors"
)

// DynamoDB's limits, which every adapter enforces so that what works locally works on AWS.
const (
	MaxWrites         = 100
	MaxItemBytes      = 400 << 10
	MaxCommitBytes    = 4 << 20
	MaxPageBytes      = 1 << 20
	MaxPartitionBytes = 2048
	MaxSortBytes      = 1024
)

// The ways in which a call fails. Adapters wrap these around the cause.
var (
	// ErrNotFound means that no item has the key.
	ErrNotFound = errors.New("no such item")
	// ErrConflict means that a condition failed or a rival commit got in the way. Nothing was written.
	ErrConflict = errors.New("lost a race with another commit")
	// ErrUnavailable means that the table could not serve the call just now. Nothing was written.
	ErrUnavailable = errors.New("the table is unavailable")
	// ErrInDoubt means that a commit may have landed, or may yet.
	ErrInDoubt = errors.New("the outcome of the commit is unknown")
	// ErrTooLarge means that a commit is past one of the limits above. Nothing was written.
	ErrTooLarge = errors.New("past a limit of the table")
	// ErrInvalid means that the call breaks a rule of this port, so no retry can help. Nothing was written.
	ErrInvalid = errors.New("not a valid call to the table")
)

// Table stores items. Every read is strongly consistent, but only Get is
// certain not to see half of a commit.
type Table interface {
	Get(ctx context.Context, key Key) (Item, error)
	// GetMany returns those of the keys that have an item. Keys may repeat, and be any number.
	GetMany(ctx context.Context, keys []Key) (map[Key]Item, error)
	Page(ctx context.Context, query Query) (Page, error)
	// Scan visits every item, in no promised order, until visit fails. An item that is written meanwhile may be missed,
	// but none is visited twice. Visit may call the table. Only an operator's commands scan: no function is allowed to.
	Scan(ctx context.Context, visit func(Item) error) error
	// Commit applies all of the writes or none, durably. It makes one attempt,
	// because only the caller can find out whether an attempt in doubt landed.
	Commit(ctx context.Context, writes ...Write) error
}

// Snapshotter is a table that can be read as it stood at one instant.
type Snapshotter interface {
	// Snapshot visits every item with its Signal cleared. Then it visits again, with their Signal, those that the feed has yet to deliver.
	Snapshot(ctx context.Context, visit func(Item) error) error
}

// Key names an item. Both parts are UTF-8, and neither is empty.
// A partition's items are ordered by the bytes of Sort.
type Key struct {
	Partition string
	Sort      string
}

// Item is an opaque body with the few attributes that storage acts on.
type Item struct {
	Key
	// Format is the version of the body's encoding.
	Format int
	// Version and Step are what a condition compares.
	Version int64
	Step    string
	// Signal, if set, puts each write of the item on the feed, and tells readers whether it is for them.
	Signal string
	// Body is nil when an empty one is read back.
	Body []byte
}

// Query asks for a run of one partition's items, in ascending order.
type Query struct {
	Partition string
	// Prefix keeps the items whose Sort starts with it.
	Prefix string
	// After keeps the items whose Sort is greater. It is empty or starts with Prefix, and need not name an item.
	After string
	// Limit is the most items to return. With 0, only MaxPageBytes ends the page.
	Limit int
}

// Page is the answer to a Query. It stops at the limit, or soon after MaxPageBytes.
type Page struct {
	Items []Item
	// More is true if and only if further items match.
	More bool
}

// Write puts or deletes one item. A commit names each key once.
type Write struct {
	Item   Item
	Delete bool
	// If is nil for a write with no condition.
	If *Condition
	// Alone means that the write, which has no condition, need not land together with the others.
	// A commit of such writes only costs half as much on DynamoDB, and may be left partly made when it fails.
	Alone bool
}

// Condition holds when the stored item has this Version and Step. Version 0 asks that there be no item.
type Condition struct {
	Version int64
	Step    string
}

// Put stores an item.
func Put(item Item) Write { return Write{Item: item} }

// Delete removes an item, if there is one.
func Delete(key Key) Write { return Write{Item: Item{Key: key}, Delete: true} }

// When makes the write, and so its whole commit, depend on a condition.
func (w Write) When(condition Condition) Write {
	w.If = &condition
	return w
}

// Feed delivers the writes of items that have a Signal, at least once each, and in order for
// any one item. It leaves out deletions, and may leave out a write that changed nothing.
type Feed interface {
	// Follow passes batches of changes to deliver until ctx ends or something fails, and returns the cause.
	// It starts from a durable checkpoint, which passes a batch only after deliver returned nil for it.
	Follow(ctx context.Context, deliver func(context.Context, []Change) error) error
}

// Change is an item as one commit wrote it.
type Change struct {
	// Sequence is a decimal number that tells this change from the others.
	Sequence string
	Item     Item
}
