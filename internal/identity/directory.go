// Package identity knows who may call: credentials, and the directory of agents, people, groups and keys.
package identity

import (
	"context"

	"quorate/internal/audit"
	"quorate/internal/base/environment"
	"quorate/internal/storage/retry"
	"quorate/internal/task"
)

// Directory holds agents, people, groups and keys. A change that open tasks must hear of is committed together with
// a Recheck of those tasks, so none misses it. Access itself never waits for that: each request reads its key.
type Directory struct {
	Store       Store
	Secrets     Secrets
	Environment environment.Environment
	// Started is told of each Recheck once it is stored, so that its first tasks need not wait for the stream.
	Started func(context.Context, task.List)
	// AccessEnded, if set, is told once a key has been revoked, an agent deleted or a person disabled.
	AccessEnded func()
	// Named reports whether a task or a workflow asks for a person, who need not be registered. Only SignIn needs it.
	Named func(ctx context.Context, personID string) (bool, error)

	uses   keyUses
	tokens Verifier
}

// Store is the storage that a Directory needs. A lookup of something absent returns nil.
// Writes are conditional on the versions that they carry, and fail with the errors of package table.
type Store interface {
	// Records reads agents and people, and the index of groups if it is asked for, in one call.
	Records(ctx context.Context, agentIDs, personIDs []string, index bool) (Records, error)
	ListAgents(ctx context.Context, afterID string, limit int) (agents []*Agent, more bool, err error)
	ListPeople(ctx context.Context, afterID string, limit int) (people []*Person, more bool, err error)
	// Groups reads those of the ids that the index has, each at least as new as the index says. They must not be changed.
	Groups(ctx context.Context, index *GroupIndex, ids ...string) ([]*Group, error)
	Key(ctx context.Context, id string) (*Key, error)
	ListKeys(ctx context.Context, afterID string, limit int) (keys []*Key, more bool, err error)
	// A key's last use is kept apart from it, so that noting one cannot bring back a key that has been revoked.
	PutKeyUse(ctx context.Context, keyID string, at task.Instant) error
	KeyUses(ctx context.Context, keyIDs []string) (map[string]task.Instant, error)
	UsedKeys(ctx context.Context) (keyIDs []string, err error)
	ForgetKeyUse(ctx context.Context, keyID string) error
	// Update makes all of its writes or none.
	Update(ctx context.Context, update Update) error
}

// Records is the answer to a lookup. People are filed under their folded ids, so one of another spelling is found too.
type Records struct {
	Agents map[string]*Agent
	People map[string]*Person
	Index  *GroupIndex
}

// Update is one commit to the directory. Agent, Person and Index are each the next version of their record, or nil.
type Update struct {
	Agent  *Agent
	Person *Person
	Index  *GroupIndex
	// Group, if there is one, is written if Index has it, and otherwise removed.
	Group   *Group
	PutKeys []*Key
	// RevokeKeys stay in the list of keys, and RemoveKeys do not.
	RevokeKeys []*Key
	RemoveKeys []string
	// Audit is the change's entry in the audit log.
	Audit   *audit.Entry
	Recheck *Recheck
}

// Recheck is the record of a walk over the tasks in a list, to bring each into line with the directory.
type Recheck struct {
	// Version starts anywhere, so that a walk which is started afresh is never taken for the one that it replaces.
	Version int64     `cbor:"-"`
	List    task.List `cbor:"1,keyasint"`
	// After is the position in the list that it has come to.
	After string `cbor:"2,keyasint,omitempty"`
	// Loss means that the list is a participant's who has lost access at some time, so any open task may have yet to hear of it.
	Loss bool `cbor:"3,keyasint,omitempty"`
}

// NewRecheck starts a walk at the head of a list.
func NewRecheck(env environment.Environment, list task.List) *Recheck {
	return &Recheck{Version: int64(env.Random()>>2) + 1, List: list}
}

// update commits what plan returns, and plans again after a lost race. An empty Update needs no commit.
func (d *Directory) update(ctx context.Context, plan func() (Update, error)) error {
	var update Update
	err := retry.Do(ctx, d.Environment, func() (err error) {
		update, err = plan()
		if err != nil || update.Agent == nil && update.Person == nil && update.Index == nil && len(update.PutKeys)+len(update.RevokeKeys)+len(update.RemoveKeys) == 0 {
			return err
		}
		return d.Store.Update(ctx, update)
	})
	if err != nil {
		return err
	}
	if update.endsAccess() && d.AccessEnded != nil {
		d.AccessEnded()
	}
	if update.Recheck != nil && d.Started != nil {
		d.Started(ctx, update.Recheck.List)
	}
	return nil
}

func (u Update) endsAccess() bool {
	return len(u.RevokeKeys)+len(u.RemoveKeys) > 0 || u.Agent != nil && u.Agent.Deleted || u.Person != nil && u.Person.Disabled
}

// Request fixes what the audit log will say of who made a change, and when.
func (d *Directory) Request(caller Caller) audit.Request {
	return audit.Request{ID: environment.NewID(d.Environment), At: d.now(), Actor: caller.Actor().Participant, KeyID: caller.KeyID}
}

func (d *Directory) now() task.Instant { return task.At(d.Environment.Now()) }
