package task

import (
	"cmp"
	"encoding/binary"
	"hash/fnv"
	"slices"

	"quorate/internal/policy"
)

// Listing is a task's entry in a list.
type Listing struct {
	List  List    `cbor:"1,keyasint"`
	Rank  Instant `cbor:"2,keyasint,omitempty"`
	RunID string  `cbor:"3,keyasint,omitempty"`
}

// Listings returns every entry that the task should have, but for those of its title. It depends on the head alone, not on the clock.
func (t Task) Listings() []Listing { return t.listings(t.Status(t.UpdatedAt)) }

// TitleListings returns the entries by which a search finds a title.
func (h *Head) TitleListings(title string) (listings []Listing) {
	for _, word := range Words(title) {
		listings = append(listings, Listing{List: List{Kind: WithWord, Owner: word}, Rank: newestFirst(h.CreatedAt)})
	}
	return listings
}

func (t Task) listings(status Status) []Listing {
	if !t.Exists() {
		return nil
	}
	listings := make([]Listing, 0, 8+len(t.Runs))
	add := func(kind ListKind, owner, section string, rank Instant) {
		listings = append(listings, Listing{List: List{kind, owner, section}, Rank: rank})
	}

	created, arrived, atStep := newestFirst(t.CreatedAt), newestFirst(t.RoundStartedAt), AtStep
	add(AllTasks, "", "", created)
	// A task with no workflow needs a section too.
	section := cmp.Or(t.WorkflowID, "#")
	if t.Ended() {
		atStep = EndedAtStep
		add(WithOutcome, string(t.End.Outcome), section, created)
	} else {
		add(OpenTasks, "", section, created)
	}
	if t.StepID != "" {
		add(InWorkflow, t.WorkflowID, "", created)
		add(atStep, t.StepID, t.WorkflowID, arrived)
	}
	for _, label := range t.Labels {
		listings = append(listings, Listing{List: Labelled(label), Rank: created})
	}
	if status.State != policy.Clear {
		add(InState, string(status.State), t.WorkflowID, arrived)
	}
	if len(status.Attention) > 0 {
		add(NeedAttention, "", section, arrived)
	}
	var people []string
	for _, member := range status.Awaited {
		if member.Person {
			people = including(people, member.ID)
		}
	}
	for _, person := range people {
		add(AwaitPerson, person, t.WorkflowID, t.RoundStartedAt)
	}
	for _, group := range status.AwaitedGroups {
		add(AwaitGroup, group, t.WorkflowID, t.RoundStartedAt)
	}
	for _, list := range t.recheckLists() {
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
	if t.SweepAt != 0 {
		add(Due, "", "", t.SweepAt)
	}
	return listings
}

func newestFirst(at Instant) Instant { return never - at }

func (t Task) recheckLists() (lists []List) {
	underWay := t.underWay()
	for _, absence := range t.Absences {
		// An ended task can be reopened, so it still keeps a newcomer from taking the name on one of its seats.
		if underWay || absence.Who.Person && absence.Presence == Unknown {
			lists = append(lists, With(absence.Who))
		}
	}
	if !underWay {
		return lists
	}
	if t.Ended() {
		for _, p := range t.participants() {
			lists = including(lists, With(p))
		}
	}
	for _, group := range t.Gating.Everyone.Groups {
		lists = append(lists, List{Kind: WithGroup, Owner: group})
	}
	return lists
}

// relist notes in the journal entry which listings have come or gone, so that the stream touches no others.
func (c *Change) relist(status Status) {
	after := c.listings(status)
	digest := digestOf(after)
	if c.Entry.RelistAll = c.Before.Format1; digest == c.ListingDigest && !c.mayHaveNewParticipant() {
		return
	}
	c.ListingDigest = digest
	before := c.Before.Listings()
	c.Entry.Relisted = append(c.Entry.Relisted, slices.Concat(Without(after, before), Without(before, after))...)
	c.Entry.Joined = c.underWay() && (len(Without(c.recheckLists(), c.Before.recheckLists())) > 0 ||
		!c.Before.underWay() || len(Without(c.participants(), c.Before.participants())) > 0)
}

// mayHaveNewParticipant covers the ways of joining a task that change none of its listings.
func (c *Change) mayHaveNewParticipant() bool {
	before := c.Before
	return c.Assignee != before.Assignee || c.WorkflowVersion != before.WorkflowVersion || len(c.Sessions) > len(before.Sessions) || !slices.Equal(c.Rows, before.Rows)
}

// retitle notes the listings that a change of title adds or takes away. The head does not hold those.
func (c *Change) retitle(from, to string) {
	before, after := c.TitleListings(from), c.TitleListings(to)
	c.Entry.Relisted = slices.Concat(c.Entry.Relisted, Without(after, before), Without(before, after))
}

// Without returns the items that are not among the others.
func Without[T comparable](items, others []T) []T {
	excluded := make(map[T]bool, len(others))
	for _, other := range others {
		excluded[other] = true
	}
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return excluded[item] })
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
