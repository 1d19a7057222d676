package task

import (
	"encoding/binary"
	"hash/fnv"
	"math"
	"slices"

	"quorate/internal/api"
	"quorate/internal/policy"
)

// List names an ordered set of tasks that spans partitions. Lists lag, so they are only ever hints.
type List struct {
	Kind  ListKind `cbor:"1,keyasint"`
	Owner string   `cbor:"2,keyasint,omitempty"`
	// Group is a part of the list that can be read by itself. To read them all, leave it empty.
	Group string `cbor:"3,keyasint,omitempty"`
}

// ListKind says what a list holds, and what its Owner and Group are.
type ListKind string

// The kinds of list.
const (
	AllTasks      ListKind = "all"
	InWorkflow    ListKind = "workflow"  // owned by a workflow
	AtStep        ListKind = "step"      // owned by a step, grouped by workflow
	InState       ListKind = "state"     // owned by awaiting or stuck, grouped by workflow
	NeedAttention ListKind = "attention" // grouped by workflow
	AwaitPerson   ListKind = "awaiting"  // owned by a person, grouped by workflow
	AgentInbox    ListKind = "agent"     // open runs, owned by an agent, grouped by status
	PersonInbox   ListKind = "person"    // the same for a person
	WithAgent     ListKind = "member"    // owned by an agent: the tasks that must hear of its deletion
	Due           ListKind = "due"       // ranked by when the sweep should look
)

// Inbox names a participant's open runs.
func Inbox(p policy.Participant) List {
	if p.Person {
		return List{Kind: PersonInbox, Owner: p.ID}
	}
	return List{Kind: AgentInbox, Owner: p.ID}
}

// Listing is a task's entry in a list.
type Listing struct {
	List  List    `cbor:"1,keyasint"`
	Rank  Instant `cbor:"2,keyasint,omitempty"`
	RunID string  `cbor:"3,keyasint,omitempty"`
}

// Listings returns every entry that the task should have. It depends on the head alone, not on the clock.
func (t Task) Listings() []Listing { return t.listings(t.Snapshot(t.UpdatedAt)) }

func (t Task) listings(snapshot api.Snapshot) []Listing {
	if !t.Exists() {
		return nil
	}
	listings := make([]Listing, 0, 8+len(t.Runs)+len(t.Sessions))
	add := func(kind ListKind, owner, group string, rank Instant) {
		listings = append(listings, Listing{List: List{kind, owner, group}, Rank: rank})
	}

	created, arrived := newestFirst(t.CreatedAt), newestFirst(t.RoundStartedAt)
	add(AllTasks, "", "", created)
	if t.StepID != "" {
		add(InWorkflow, t.WorkflowID, "", created)
		add(AtStep, t.StepID, t.WorkflowID, arrived)
	}
	if snapshot.State != policy.Clear {
		add(InState, string(snapshot.State), t.WorkflowID, arrived)
	}
	if len(snapshot.Attention) > 0 {
		add(NeedAttention, "", t.WorkflowID, arrived)
	}
	for i, awaited := range snapshot.WaitingOn {
		if awaited.Type == "user" && !AwaitsPerson(snapshot.WaitingOn[:i], awaited.Participant) {
			add(AwaitPerson, awaited.Participant, t.WorkflowID, arrived)
		}
	}
	for _, agent := range t.agents() {
		add(WithAgent, agent, "", 0)
	}
	for _, run := range t.Runs {
		if inbox := Inbox(run.Holder); run.Status.Open() {
			inbox.Group = string(run.Status)
			listings = append(listings, Listing{List: inbox, Rank: run.QueuedAt, RunID: run.ID})
		}
	}
	if due := t.due(); due != never {
		add(Due, "", "", due)
	}
	return listings
}

// AwaitsPerson reports whether a person is among those awaited.
func AwaitsPerson(waiting []api.Awaited, userID string) bool {
	return slices.ContainsFunc(waiting, func(a api.Awaited) bool { return a.Type == "user" && a.Participant == userID })
}

const never Instant = math.MaxInt64

func newestFirst(at Instant) Instant { return never - at }

// due returns when the sweep next has something to check.
func (t Task) due() Instant {
	due := never
	if t.Unsettled {
		return 0
	}
	if t.deadline() > t.UpdatedAt {
		due = t.deadline()
	}
	for i := range t.Runs {
		if t.Runs[i].Status == api.Held {
			due = min(due, t.Runs[i].DueAt)
		}
	}
	return due
}

// agents returns, in order, the agents on the task that are not known to be deleted.
func (t Task) agents() []string {
	rows := t.rowsAt(t.Step)
	ids := make([]string, 0, 1+len(rows)+len(t.Sessions)+len(t.Runs))
	add := func(p policy.Participant) {
		if !p.Person && p.ID != "" && !t.isDeleted(p) {
			ids = append(ids, p.ID)
		}
	}
	add(policy.Agent(t.Runner()))
	for i := range rows {
		add(rows[i].Holder)
	}
	for i := range t.Sessions {
		add(t.Sessions[i].Holder)
	}
	for i := range t.Runs {
		if t.Runs[i].Status.Open() {
			add(t.Runs[i].Holder)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// relist notes whether the listings changed, so that the stream does no work for a commit that left them alone.
func (c *Change) relist(snapshot api.Snapshot) {
	digest := digestOf(c.listings(snapshot))
	if digest == c.ListingDigest {
		return
	}
	c.ListingDigest, c.ListedAt, c.Entry.Relisted = digest, c.Version, true
	known := c.Before.agents()
	c.Entry.Joined = slices.DeleteFunc(c.agents(), func(id string) bool {
		_, found := slices.BinarySearch(known, id)
		return found
	})
}

func digestOf(listings []Listing) uint64 {
	hash := fnv.New64a()
	var line []byte
	for _, l := range listings {
		line = binary.BigEndian.AppendUint64(line[:0], uint64(l.Rank))
		for _, field := range [...]string{string(l.List.Kind), l.List.Owner, l.List.Group, l.RunID} {
			line = append(append(line, field...), 0)
		}
		hash.Write(line)
	}
	return hash.Sum64()
}
