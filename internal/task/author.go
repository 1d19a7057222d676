package task

import (
	"slices"

	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/policy"
)

// IsAuthor reports whether a participant has had a hand in the work.
func (h *Head) IsAuthor(p policy.Participant) bool { return slices.Contains(h.Authors, p) }

// Barred reports whether a member is an author whose approval would not count here.
func (t Task) Barred(member policy.Member) bool {
	if !t.IsAuthor(member.Participant) {
		return false
	}
	allowed, refused := t.Step.AllowsSelfReview(member.Role), false
	for _, row := range t.rowsOf(member.Participant) {
		if !row.Role.Decides() || t.Step.Gate == nil && row.Role != member.Role {
			continue
		}
		switch {
		// What a cast allows as a last resort is not for a user to choose.
		case row.Provenance == policy.Manual && !row.ByAdmin && !row.ForAuthor && !t.Step.GateAllowsSelfReview():
			refused = true
		case row.Provenance != policy.Auto && (row.ForAuthor || allowed):
			return false
		// A cast seat is an author's only until someone else can be cast, which a queued task has yet to find out.
		case row.Provenance == policy.Auto && row.ForAuthor && allowed && !t.Queued():
			return false
		default:
			refused = true
		}
	}
	return !allowed || refused
}

// noteAssignment comes before the assignee is made an author. A gate of requirements takes "all" and "majority"
// over those who are not authors, so a user could otherwise waive an agent's review by assigning it for a moment.
func (c *Change) noteAssignment(agent policy.Participant) {
	// A former assignee that never became the runner is forgotten, so that the list is no longer than that of authors.
	c.confirmAuthors(Without(c.UnprovenAuthors, c.Authors)...)
	if c.actor.Admin {
		c.confirmAuthors(agent)
	} else if agent.ID != "" && !c.IsAuthor(agent) {
		c.UnprovenAuthors = append(c.UnprovenAuthors, agent)
	}
}

// confirmAuthors notes that authors are known to have had a hand in the work.
func (h *Head) confirmAuthors(authors ...policy.Participant) {
	if h.UnprovenAuthors = Without(h.UnprovenAuthors, authors); len(h.UnprovenAuthors) == 0 {
		h.UnprovenAuthors = nil
	}
}

// awaitedAuthors returns the people to whom the work has been sent back, for want of a runner.
func (t Task) awaitedAuthors() []policy.Participant {
	if t.Ended() || t.Step.IsGate() || t.Runner() != "" || t.FeedbackRound == 0 && t.SentBackVersion == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(t.Authors), func(p policy.Participant) bool { return !p.Person })
}

// mayMakeAuthor keeps a user from assigning a task to an agent that is about to judge it, which would leave the gate unable to pass.
func (t Task) mayMakeAuthor(actor Actor, agent policy.Participant) error {
	if actor.Admin || !t.AtOpenGate() && t.PullRequest == nil || t.IsAuthor(agent) {
		return nil
	}
	// A pull request's next commit comes to every gate, wherever the task stands now.
	ahead := t.Workflow.StepIDs()
	if t.PullRequest == nil {
		ahead = ahead[t.Workflow.Position(t.StepID):]
	}
	for _, stepID := range ahead {
		gate := t.at(stepID)
		if seat := gate.decidingSeat(agent); gate.Step.Gate != nil && seat != nil && gate.asks(memberOf(*seat)) {
			return refusal.Forbidden.Errorf("agent %q is to judge this work at step %q, and as its runner would be left out; assign another agent, or ask an admin", agent.ID, stepID)
		}
	}
	return nil
}

func (h *Head) addAuthor(p policy.Participant) {
	if p.ID != "" {
		h.Authors = including(h.Authors, p)
	}
}

func (h *Head) addDrafter(p policy.Participant) {
	if p.ID != "" && !h.IsAuthor(p) {
		h.Drafters = including(h.Drafters, p)
	}
}

// hasRoomForAuthor refuses one more author past the limit, which agents and people each have.
func (h *Head) hasRoomForAuthor(p policy.Participant) error {
	authors, weight := slices.Concat(h.Authors, h.Drafters), limits.Weight(p.ID)
	for _, other := range authors {
		if other.Person == p.Person {
			weight += limits.Weight(other.ID)
		}
	}
	switch {
	case weight <= limits.MaxAuthors || slices.Contains(authors, p):
		return nil
	case p.Person:
		return refusal.Invalid.Errorf("the task has reached the limit of %d people as authors; ask one of them, or create another task", limits.MaxAuthors)
	default:
		return refusal.Invalid.Errorf("the task has reached the limit of %d different runners; assign one that has run it before", limits.MaxAuthors)
	}
}
