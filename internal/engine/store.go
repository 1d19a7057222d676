package engine

import (
	"context"

	"quorate/internal/audit"
	"quorate/internal/identity"
	"quorate/internal/policy"
	"quorate/internal/task"
	"quorate/internal/workflow"
)

// Store is the storage that the engine needs. A lookup of something absent returns nil.
// Writes are conditional on the versions that they carry, and fail with the errors of package table.
type Store interface {
	TaskStore
	HistoryStore
	ListReader
	WorkflowStore
	audit.Store
	Candidates(ctx context.Context, role policy.Role) ([]string, error)
}

// TaskStore holds each task's present. The heads that it returns may be shared, and must not be changed.
type TaskStore interface {
	// HeadWith reads a head and a few other records in one call. An id that was never used has a head of version 0.
	HeadWith(ctx context.Context, taskID string, also Also) (Found, error)
	Heads(ctx context.Context, taskIDs []string) ([]*task.Head, error)
	// Commit writes a change whole, if the head's step and version are still those that it started from.
	Commit(ctx context.Context, change *task.Change) error
	Texts(ctx context.Context, titlesOnly bool, heads ...*task.Head) ([]task.Texts, error)

	Lease(ctx context.Context, head *task.Head, runID string, attempt int) (*task.Lease, error)
	// Leases reads the leases of the runs that are held, in one call. It may miss one that has just been written.
	Leases(ctx context.Context, heads []*task.Head) (map[LeaseID]*task.Lease, error)
	RenewLease(ctx context.Context, head *task.Head, renewed task.Lease) error

	// FirstInQueue returns the task that has waited longest in a lane, or "".
	FirstInQueue(ctx context.Context, lane task.Lane) (taskID string, err error)
	TakenSlots(ctx context.Context, lane task.Lane, limit int) ([]string, error)
}

// Also names the records that are read beside a head.
type Also struct {
	KeyID, AgentID string
	Groups         bool
}

// Found is a head, and those of the records that were asked for beside it and that exist.
type Found struct {
	Head   *task.Head
	Key    *identity.Key
	Agent  *identity.Agent
	Groups *identity.GroupIndex
}

// HistoryStore holds each task's past. Lookups of several things leave out those that are absent.
type HistoryStore interface {
	Entries(ctx context.Context, head *task.Head, versions ...int64) ([]*task.Entry, error)
	Journal(ctx context.Context, head *task.Head, from int64, limit int) (entries []*task.Entry, more bool, err error)
	Rounds(ctx context.Context, head *task.Head, numbers ...int) ([]*task.Round, error)
	Supersessions(ctx context.Context, head *task.Head, round int, after int64, limit int) ([]task.Supersession, error)
	EndedSession(ctx context.Context, head *task.Head, id string) (*task.Session, error)
	EndedSessions(ctx context.Context, head *task.Head, afterID string, limit int) ([]task.Session, error)
}

// ListReader reads the lists that span tasks.
type ListReader interface {
	// List reads several lists as one, in order of rank, and gives a task that is in more than one of them once.
	List(ctx context.Context, after string, limit int, lists ...task.List) (entries []Listed, more bool, err error)
}

// Listed is an entry of a list.
type Listed struct {
	// Position orders the list, and is what to pass as after.
	Position string
	TaskID   string
	RunID    string
	Rank     task.Instant
}

// WorkflowStore holds workflows, the built-in one included. What it returns must not be changed.
type WorkflowStore interface {
	Workflow(ctx context.Context, id string, version int) (*workflow.Workflow, error)
	LatestWorkflow(ctx context.Context, id string) (*workflow.Workflow, error)
	Workflows(ctx context.Context, afterID string, limit int) (latest []workflow.Summary, more bool, err error)
	WorkflowSource(ctx context.Context, origin workflow.Origin) ([]byte, error)
	// AddWorkflows keeps the text of the file too, under the workflows' SourceID.
	AddWorkflows(ctx context.Context, flows []*workflow.Workflow, source []byte, entries []*audit.Entry) error
}
