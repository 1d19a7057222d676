// Package policy is the arithmetic of a gate: who must decide, whether they have, and if not, why not.
// A tree of requirements is evaluated to a tree of results. It does no I/O and keeps no state.
package policy

import (
	"iter"
	"slices"
	"time"
)

// Requirement is a named condition on a move. It is a leaf, which counts verdicts from a panel,
// or it combines others with AllOf or AnyOf. It is never changed once its workflow is stored.
type Requirement struct {
	Name string
	// Index numbers the requirements of one gate, so that a task can keep facts about each.
	Index int

	When Condition
	// UnlessOnlyPaths skips the requirement if every changed path matches one of these patterns.
	UnlessOnlyPaths []string

	AllOf, AnyOf []Requirement

	// Codeowners stands in place of a panel: each changed path needs one of its owners.
	Codeowners bool

	Panel     Panel
	Threshold Threshold
	// CountsAuthors keeps in the size of the panel those who may not approve, so that they never lower the bar.
	CountsAuthors bool
	Escalation    *Escalation

	// MetIfSkipped lets a gate pass when none of its requirements applies.
	MetIfSkipped bool
	// Unrecognized marks a guard that was stored with a fault. It is never met.
	Unrecognized bool
}

// Panel is those who may meet a requirement.
type Panel struct {
	// Roles stand for the holders of the task's seats.
	Roles  []Role
	Agents []string
	People []string
	Groups []string
}

// Escalation widens a panel once the round has been open for a while.
type Escalation struct {
	After time.Duration
	// Panel has no Roles.
	Panel Panel
}

// Member is a participant in the role in which it is asked to decide.
type Member struct {
	Participant
	Role Role
}

// Named returns the agents that a panel names, as reviewers, and its people, as approvers.
func (p Panel) Named() iter.Seq[Member] {
	return func(yield func(Member) bool) {
		for _, id := range p.Agents {
			if !yield(Member{Agent(id), Reviewer}) {
				return
			}
		}
		for _, id := range p.People {
			if !yield(Member{Person(id), Approver}) {
				return
			}
		}
	}
}

// IsLeaf reports whether the requirement counts verdicts itself.
func (r *Requirement) IsLeaf() bool { return len(r.AllOf)+len(r.AnyOf) == 0 }

// IsVeto reports whether a rejection is what meets the requirement.
func (r *Requirement) IsVeto() bool { return r.Threshold == AnyReject }

// Parts returns the requirements that this one combines.
func (r *Requirement) Parts() []Requirement {
	if len(r.AnyOf) > 0 {
		return r.AnyOf
	}
	return r.AllOf
}

// Flatten returns the requirement and all below it, each before its parts.
func (r *Requirement) Flatten() []*Requirement {
	all, parts := []*Requirement{r}, r.Parts()
	for i := range parts {
		all = append(all, parts[i].Flatten()...)
	}
	return all
}

// Everyone returns all who could ever meet any part of the requirement, each once.
func (r *Requirement) Everyone() (all Panel) {
	for _, each := range r.Flatten() {
		all.add(each.Panel)
		if each.Escalation != nil {
			all.add(each.Escalation.Panel)
		}
	}
	return all
}

func (p *Panel) add(other Panel) {
	p.Roles, p.Groups = union(p.Roles, other.Roles), union(p.Groups, other.Groups)
	p.Agents, p.People = union(p.Agents, other.Agents), union(p.People, other.People)
}

// EscalatedAt reports whether the panel has been widened in a round of this age.
func (r *Requirement) EscalatedAt(roundAge time.Duration) bool {
	return r.Escalation != nil && roundAge >= r.Escalation.After
}

// GroupsAt returns the groups whose members may meet the requirement in a round of this age.
func (r *Requirement) GroupsAt(roundAge time.Duration) []string {
	if r.EscalatedAt(roundAge) {
		return union(slices.Clone(r.Panel.Groups), r.Escalation.Panel.Groups)
	}
	return r.Panel.Groups
}

func union[T comparable](items, more []T) []T {
	for _, item := range more {
		if !slices.Contains(items, item) {
			items = append(items, item)
		}
	}
	return items
}
