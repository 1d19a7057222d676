package task

import (
	"encoding/binary"
	"hash/fnv"

	"quorate/internal/policy"
)

// List names an ordered set of tasks that spans partitions. Lists lag, so they are only ever hints.
type List struct {
	Kind  ListKind `cbor:"1,keyasint"`
	Owner string   `cbor:"2,keyasint,omitempty"`
	// Section is a part of the list that can be read by itself. To read them all as one, leave it empty.
	Section string `cbor:"3,keyasint,omitempty"`
}

// ListKind says what a list holds, and what its Owner and Section are.
type ListKind string

// The kinds of list.
const (
	AllTasks      ListKind = "all"
	InWorkflow    ListKind = "workflow"       // owned by a workflow
	AtStep        ListKind = "step"           // owned by a step, with a section for each workflow
	InState       ListKind = "state"          // owned by awaiting or stuck, likewise
	NeedAttention ListKind = "attention"      // with a section for each workflow
	AwaitPerson   ListKind = "awaiting"       // owned by a person, likewise
	AwaitGroup    ListKind = "awaiting-group" // owned by a group, likewise
	AgentInbox    ListKind = "agent"          // open runs, owned by an agent, with a section for each status
	PersonInbox   ListKind = "person"         // the same for a person
	WithAgent     ListKind = "member"         // owned by an agent: the open tasks that must hear of a change to it
	WithPerson    ListKind = "with-person"    // the same for a person
	WithGroup     ListKind = "with-group"     // the same for a group
	Due           ListKind = "due"            // ranked by when the sweep should look
)

// HasSections reports whether lists of this kind are stored in sections.
func (k ListKind) HasSections() bool {
	switch k {
	case AtStep, InState, NeedAttention, AwaitPerson, AwaitGroup, AgentInbox, PersonInbox:
		return true
	default:
		return false
	}
}

// PausedSection is the section of an inbox for runs that wait to be tried again, so that a claim never wades through them.
const PausedSection = "paused"

// Inbox names a participant's open runs.
func Inbox(p policy.Participant) List {
	if p.Person {
		return List{Kind: PersonInbox, Owner: p.ID}
	}
	return List{Kind: AgentInbox, Owner: p.ID}
}

// With names the open tasks that a participant takes part in.
func With(p policy.Participant) List {
	if p.Person {
		return List{Kind: WithPerson, Owner: p.ID}
	}
	return List{Kind: WithAgent, Owner: p.ID}
}

// Listing is a task's entry in a list.
type Listing struct {
	List  List    `cbor:"1,keyasint"`
	Rank  Instant `cbor:"2,keyasint,omitempty"`
	RunID string  `cbor:"3,keyasint,omitempty"`
}

// Listings returns every entry that the task should have. It depends on the head alone, not on the clock.
func (t Task) Listings() []Listing { return t.listings(t.Status(t.UpdatedAt), t.dependencies()) }

func (t Task) listings(status Status, dependencies []List) []Listing {
	if !t.Exists() {
		return nil
	}
	listings := make([]Listing, 0, 8+len(t.Runs)+len(dependencies))
	add := func(kind ListKind, owner, section string, rank Instant) {
		listings = append(listings, Listing{List: List{kind, owner, section}, Rank: rank})
	}

	created, arrived := newestFirst(t.CreatedAt), newestFirst(t.RoundStartedAt)
	add(AllTasks, "", "", created)
	if t.StepID != "" {
		add(InWorkflow, t.WorkflowID, "", created)
		add(AtStep, t.StepID, t.WorkflowID, arrived)
	}
	if status.State != policy.Clear {
		add(InState, string(status.State), t.WorkflowID, arrived)
	}
	if len(status.Attention) > 0 {
		add(NeedAttention, "", t.WorkflowID, arrived)
	}
	var people []string
	for _, member := range status.Awaited {
		if member.Person {
			people = including(people, member.ID)
		}
	}
	for _, person := range people {
		add(AwaitPerson, person, t.WorkflowID, arrived)
	}
	for _, group := range status.AwaitedGroups {
		add(AwaitGroup, group, t.WorkflowID, arrived)
	}
	for _, list := range dependencies {
		listings = append(listings, Listing{List: list})
	}
	for i := range t.Runs {
		if run := &t.Runs[i]; run.Status.Open() {
			inbox := Inbox(run.Holder)
			if inbox.Section = string(run.Status); run.Paused() {
				inbox.Section = PausedSection
			}
			listings = append(listings, Listing{List: inbox, Rank: run.QueuedAt, RunID: run.ID})
		}
	}
	if due := t.dueAt(status); due != never {
		add(Due, "", "", due)
	}
	return listings
}

func newestFirst(at Instant) Instant { return never - at }

// dependencies returns the lists by which a change to an agent, a person or a group finds the task.
func (t Task) dependencies() []List {
	if !t.underWay() {
		return nil
	}
	participants := t.participants()
	lists := make([]List, 0, len(participants)+len(t.Gating.Everyone.Groups))
	for _, p := range participants {
		lists = append(lists, With(p))
	}
	for _, group := range t.Gating.Everyone.Groups {
		lists = append(lists, List{Kind: WithGroup, Owner: group})
	}
	return lists
}

// relist notes whether the listings changed, so that the stream does no work for a commit that left them alone.
func (c *Change) relist(status Status) {
	dependencies := c.dependencies()
	digest := digestOf(c.listings(status, dependencies))
	if digest == c.ListingDigest {
		return
	}
	c.ListingDigest, c.ListedVersion, c.Entry.Relisted = digest, c.Version, true
	known := map[List]bool{}
	for _, list := range c.Before.dependencies() {
		known[list] = true
	}
	c.Entry.Joined = find(dependencies, func(list *List) bool { return !known[*list] }) != nil
}

func digestOf(listings []Listing) uint64 {
	hash := fnv.New64a()
	var line []byte
	for _, l := range listings {
		line = binary.BigEndian.AppendUint64(line[:0], uint64(l.Rank))
		for _, field := range [...]string{string(l.List.Kind), l.List.Owner, l.List.Section, l.RunID} {
			line = append(append(line, field...), 0)
		}
		hash.Write(line)
	}
	return hash.Sum64()
}
