package engine

import (
	"context"

	"quorate/internal/api"
	"quorate/internal/policy"
	"quorate/internal/task"
	"quorate/internal/workflow"
)

// Store is the storage that the engine needs. A lookup of something absent returns nil.
// Writes are conditional on the versions that they carry, and fail with the errors of package table.
type Store interface {
	TaskStore
	HistoryStore
	ListStore
	WorkflowStore
	AgentStore
}

// TaskStore holds each task's present. The heads that it returns may be shared, and must not be changed.
type TaskStore interface {
	// Head returns a head of version 0 for an id that was never used.
	Head(ctx context.Context, taskID string) (*task.Head, error)
	Heads(ctx context.Context, taskIDs []string) ([]*task.Head, error)
	// Commit writes a change whole, if the head's step and version are still those that it started from.
	Commit(ctx context.Context, change *task.Change) error
	Texts(ctx context.Context, titlesOnly bool, heads ...*task.Head) ([]task.Texts, error)

	Lease(ctx context.Context, head *task.Head, runID string, attempt int) (*task.Lease, error)
	RenewLease(ctx context.Context, head *task.Head, renewed task.Lease) error

	// FirstInQueue returns the task that has waited longest in a lane, or "".
	FirstInQueue(ctx context.Context, lane task.Lane) (taskID string, err error)
	TakenSlots(ctx context.Context, lane task.Lane, limit int) ([]string, error)
}

// HistoryStore holds each task's past. Lookups of several things leave out those that are absent.
type HistoryStore interface {
	Entries(ctx context.Context, head *task.Head, versions ...int64) ([]*task.Entry, error)
	Journal(ctx context.Context, head *task.Head, from int64, limit int) (entries []*task.Entry, more bool, err error)
	Rounds(ctx context.Context, head *task.Head, numbers ...int) ([]*task.Round, error)
	Supersessions(ctx context.Context, head *task.Head, round int, after int64, limit int) ([]task.Supersession, error)
	EndedSession(ctx context.Context, head *task.Head, id string) (*task.Session, error)
	EndedSessions(ctx context.Context, head *task.Head, afterID string, limit int) ([]task.Session, error)
	// Purge removes the history of a deleted task.
	Purge(ctx context.Context, taskID string, born int64) error
}

// ListStore holds the lists that span tasks.
type ListStore interface {
	List(ctx context.Context, list task.List, after string, limit int) (entries []Listed, more bool, err error)
	Projection(ctx context.Context, taskID string) (Projection, error)
	// Project writes the next projection, and the entries by which it differs from the last.
	Project(ctx context.Context, taskID string, next Projection, add, remove []task.Listing) error
}

// Listed is an entry of a list.
type Listed struct {
	// Position orders the list, and is what to pass as after.
	Position string
	TaskID   string
	RunID    string
	Rank     task.Instant
}

// Projection records exactly which entries the lists hold for a task.
type Projection struct {
	Version int64 `cbor:"-"`
	// ListedAt is the head's ListedAt that the entries are complete for.
	ListedAt int64          `cbor:"1,keyasint,omitempty"`
	Listings []task.Listing `cbor:"2,keyasint,omitempty"`
}

// WorkflowStore holds workflows, the built-in one included. What it returns must not be changed.
type WorkflowStore interface {
	Workflow(ctx context.Context, id string, version int) (*workflow.Workflow, error)
	LatestWorkflow(ctx context.Context, id string) (*workflow.Workflow, error)
	Workflows(ctx context.Context, afterID string, limit int) (latest []api.WorkflowVersion, more bool, err error)
	AddWorkflows(ctx context.Context, flows []*workflow.Workflow) error
}

// AgentStore holds agents and keys.
type AgentStore interface {
	// Agents returns those of the ids that are or were registered.
	Agents(ctx context.Context, ids ...string) (map[string]*Agent, error)
	ListAgents(ctx context.Context, afterID string, limit int) (agents []*Agent, more bool, err error)
	Candidates(ctx context.Context, role policy.Role) ([]string, error)
	// PutAgent writes the next version of an agent. Writing a deleted one revokes the keys named.
	PutAgent(ctx context.Context, agent *Agent, revoke ...string) error

	Key(ctx context.Context, id string) (*Key, error)
	ListKeys(ctx context.Context, afterID string, limit int) (keys []*Key, more bool, err error)
	// AddKey and RemoveKey also write the next version of the key's owner, if it is an agent.
	AddKey(ctx context.Context, key *Key, owner *Agent) error
	RemoveKey(ctx context.Context, id string, owner *Agent) error
}

// Agent is the record of an agent, which outlives its deletion.
type Agent struct {
	Version   int64         `cbor:"-"`
	ID        string        `cbor:"1,keyasint"`
	Name      string        `cbor:"2,keyasint"`
	CastAs    []policy.Role `cbor:"3,keyasint,omitempty"`
	CreatedAt task.Instant  `cbor:"4,keyasint"`
	// Registration is the id of the request that registered it.
	Registration string `cbor:"5,keyasint"`
	// Successor means that a deleted agent had this id before.
	Successor bool `cbor:"6,keyasint,omitempty"`
	// KeyIDs are here so that one commit can delete the agent and all of its keys.
	KeyIDs  []string `cbor:"7,keyasint,omitempty"`
	Deleted bool     `cbor:"8,keyasint,omitempty"`
	// Ending means that its sessions are still being ended, and EndedUpTo how far that has come.
	Ending    bool   `cbor:"9,keyasint,omitempty"`
	EndedUpTo string `cbor:"10,keyasint,omitempty"`
}

// Key is the record of a key.
type Key struct {
	ID        string       `cbor:"1,keyasint"`
	Role      api.Role     `cbor:"2,keyasint"`
	Subject   string       `cbor:"3,keyasint"`
	Hash      []byte       `cbor:"4,keyasint"`
	CreatedAt task.Instant `cbor:"5,keyasint"`
}
