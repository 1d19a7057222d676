package task

import (
	"quorate/internal/base/limits"
	"quorate/internal/policy"
)

// List names an ordered set of tasks that spans partitions. Lists lag, so they are only ever hints: a reader checks each entry against its head.
type List struct {
	Kind  ListKind `cbor:"1,keyasint"`
	Owner string   `cbor:"2,keyasint,omitempty"`
	// Section is a part of the list that can be read by itself. To read them all as one, leave it empty.
	Section string `cbor:"3,keyasint,omitempty"`
}

// ListKind says what a list holds, and what its Owner and Section are.
type ListKind string

// These lists are in order of creation, newest first. A task has the same position in each, so they can be intersected.
const (
	AllTasks    ListKind = "all"
	InWorkflow  ListKind = "workflow" // owned by a workflow
	OpenTasks   ListKind = "open"     // with a section for each workflow
	WithOutcome ListKind = "outcome"  // owned by an outcome, likewise
	WithWord    ListKind = "word"     // owned by a word of the title
	WithLabel   ListKind = "label"    // owned by a folded label
)

// These are in order of arrival at the step, newest first, and have a section for each workflow.
const (
	AtStep        ListKind = "step"  // open tasks, owned by a step
	EndedAtStep   ListKind = "ended" // ended ones, likewise
	InState       ListKind = "state" // owned by awaiting or stuck
	NeedAttention ListKind = "attention"
)

// These are the same, but with the longest wait first.
const (
	AwaitPerson ListKind = "awaiting"       // owned by a person
	AwaitGroup  ListKind = "awaiting-group" // owned by a group
)

// These are the server's own.
const (
	AgentInbox  ListKind = "agent"  // open runs, owned by an agent, with a section for each status
	PersonInbox ListKind = "person" // the same for a person
	// WithAgent holds the tasks that must hear of a change to an agent, and that a walk over the open tasks would not find or is not needed for:
	// those that wait for it to be registered, and ended ones on which it has a run.
	WithAgent  ListKind = "member"
	WithPerson ListKind = "with-person" // the same for a person
	WithGroup  ListKind = "with-group"  // the open tasks whose gate names a group
	Due        ListKind = "due"         // ranked by when the sweep should look
)

// HasSections reports whether lists of this kind are stored in sections.
func (k ListKind) HasSections() bool {
	switch k {
	case OpenTasks, WithOutcome, AtStep, EndedAtStep, InState, NeedAttention, AwaitPerson, AwaitGroup, AgentInbox, PersonInbox:
		return true
	default:
		return false
	}
}

// PausedSection is the section of an inbox for runs that wait to be tried again, so that a claim does not read them.
const PausedSection = "paused"

// Inbox names a participant's open runs.
func Inbox(p policy.Participant) List {
	if p.Person {
		return List{Kind: PersonInbox, Owner: p.ID}
	}
	return List{Kind: AgentInbox, Owner: p.ID}
}

// With names a participant's list of kind WithAgent or WithPerson.
func With(p policy.Participant) List {
	if p.Person {
		return List{Kind: WithPerson, Owner: p.ID}
	}
	return List{Kind: WithAgent, Owner: p.ID}
}

// Labelled names the tasks that have a label.
func Labelled(label string) List {
	return List{Kind: WithLabel, Owner: limits.Shorten(limits.Fold(label), 4*limits.MaxIDChars)}
}
