package policy

import (
	"cmp"
	"slices"
)

// count judges a leaf.
func (e *evaluation) count(r *Result) {
	e.seatPanel(r)
	r.PanelSize = len(r.Eligible)
	for _, author := range r.Authors {
		if r.CountsAuthors || slices.Contains(e.UnprovenAuthors, author.Participant) {
			r.PanelSize++
		}
	}
	// Those who join by escalation can stand in for a member, and do not add to the number needed.
	firstEscalated := len(r.Eligible)
	if r.Escalated = r.EscalatedAt(e.Age); r.Escalated {
		e.seatNamed(r, r.Escalation.Panel)
	}
	r.Groups = r.GroupsAt(e.Age)

	if len(r.Eligible)+len(r.Authors)+len(r.Groups) == 0 && r.Threshold.CountsSeats() {
		// "All of nobody approved" is true, and must not pass.
		if r.Required, r.Reason = r.Threshold.Needs(0), SlateEmpty; !r.CountsAuthors {
			r.Required = max(r.Required, 1)
		}
		return
	}
	if !r.Threshold.Recognized() {
		r.Required, r.Reason = r.PanelSize, ThresholdUnrecognized
		return
	}
	if r.Required = max(r.Threshold.Needs(r.PanelSize), 1); r.IsVeto() {
		e.countVetoes(r)
	} else {
		e.countApprovals(r, firstEscalated)
	}
	if r.Received = len(r.Support); r.Received < r.Required {
		r.Reason = cmp.Or(r.Reason, ThresholdNotMet)
	} else {
		r.Reason, r.NeedsAuthor, r.Objected = "", false, false
	}
}

func (e *evaluation) seatPanel(r *Result) {
	for n, role := range r.Panel.Roles {
		slate := e.slate(role)
		r.Eligible = slices.Grow(r.Eligible, len(slate))
		for i := range slate {
			// One slate has no repeats, and a large one is not searched for them.
			if member := (Member{slate[i].Holder, role}); n == 0 || !r.seats(member.Participant) {
				e.seat(r, member)
			}
		}
	}
	e.seatNamed(r, r.Panel)
}

func (e *evaluation) seatNamed(r *Result, panel Panel) {
	for named := range panel.Named() {
		if member, seated := e.Participants.Holder(named); seated && !r.seats(member.Participant) {
			e.seat(r, member)
		}
	}
}

func (e *evaluation) seat(r *Result, member Member) {
	if e.Participants.Barred(member) {
		r.Authors = append(r.Authors, member)
	} else {
		r.Eligible = append(r.Eligible, member)
	}
}

func (r *Result) seats(p Participant) bool {
	is := func(m Member) bool { return m.Participant == p }
	return slices.ContainsFunc(r.Eligible, is) || slices.ContainsFunc(r.Authors, is)
}

// countVetoes hears every person, and each agent that is on the panel or was when it voted.
func (e *evaluation) countVetoes(r *Result) {
	for _, v := range e.verdicts {
		if v.Stance == Reject && (v.Decider.Person || slices.Contains(r.Panel.Roles, v.Role) || r.seats(v.Decider)) {
			r.Support = append(r.Support, v)
		}
	}
	for _, member := range r.Eligible {
		if r.CountsAuthors && e.byDecider[member.Participant] == nil {
			r.Awaited = append(r.Awaited, member)
		}
	}
}

func (e *evaluation) countApprovals(r *Result, firstEscalated int) {
	able, objecting := len(r.Eligible), 0
	for i, member := range r.Eligible {
		v := e.byDecider[member.Participant]
		if v != nil && r.Threshold.accepts(v.Stance) && (i < firstEscalated || r.EscalatedAt(v.RoundAge) || r.inGroups(v)) {
			r.Support = append(r.Support, v)
			continue
		}
		if r.Awaited == nil {
			r.Awaited = make([]Member, 0, len(r.Eligible)-i)
		}
		r.Awaited = append(r.Awaited, member)
		if v != nil && v.Stance == Reject {
			objecting++
		} else if !r.CountsAuthors && e.Participants.LockedOut(member.Participant) {
			able--
		}
	}
	if len(r.Groups) > 0 {
		for _, v := range e.verdicts {
			if v.Stance == Approve && r.inGroups(v) && !r.seats(v.Decider) && !e.Participants.Barred(Member{Participant: v.Decider}) {
				r.Support = append(r.Support, v)
			}
		}
		if r.Index < len(e.GroupSizes) {
			able += e.GroupSizes[r.Index]
		}
	}

	r.Able = able
	r.NeedsAuthor = able < r.Required && able+len(r.Authors) >= r.Required
	r.Objected = able >= r.Required && able-objecting < r.Required
	// Where authors count in the panel, it has seats enough, and the task says which of them is an author's.
	if hasSeats := r.CountsAuthors && r.NeedsAuthor; able < r.Required && !hasSeats {
		r.Reason = ThresholdUnsatisfiable
	}
}

// inGroups goes by the groups that could approve when the verdict came, so that time alone never meets a requirement.
func (r *Result) inGroups(v *Verdict) bool {
	return len(v.Groups) > 0 && slices.ContainsFunc(r.GroupsAt(v.RoundAge), func(group string) bool { return slices.Contains(v.Groups, group) })
}
