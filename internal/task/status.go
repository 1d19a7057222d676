package task

import (
	"slices"

	"quorate/internal/base/refusal"
	"quorate/internal/policy"
)

// Status says whether a task waits, for whom, and why. It is worked out afresh from the head, and acts on nothing.
// An open task that no verdict or running turn can move is Stuck or has Attention, unless its step asks for nothing or AwaitsAuthor is set.
type Status struct {
	// Results has one for each of the step's Guards, or none once the task has ended.
	Results []policy.Result
	State   policy.State
	// Selected is the index of the result that explains the state, or -1.
	Selected int
	// NoSession means that the round has a verdict, and that no session is active for the guards to act in.
	NoSession bool
	// Awaited are those whose verdict could move the task, and AwaitedGroups the groups whose members' could.
	Awaited       []policy.Member
	AwaitedGroups []string
	// AwaitsAuthor means that the work was sent back to a person, who has no runner, to submit again; or that a pull request awaits its next commit.
	AwaitsAuthor bool
	Attention    []Attention

	untaken []untakenTurn
}

// Status returns where the task stands at a moment.
func (t Task) Status(now Instant) Status { return t.statusWith(t.Results(), now) }

func (t Task) statusWith(results []policy.Result, now Instant) Status {
	s := Status{Results: results, NoSession: len(t.Ballots) > 0 && !t.Ended() && t.needsSession() && !t.hasActiveSession()}
	s.State, s.Selected = policy.StateOf(results, s.NoSession)
	s.collectAwaited()
	s.AwaitsAuthor = slices.ContainsFunc(t.awaitedAuthors(), func(p policy.Participant) bool { return !t.LockedOut(p) })
	if t.AwaitsPush() {
		s.AwaitsAuthor = t.Runner() == "" || now < t.pushOverdueAt()
	}
	s.collectAttention(t, now)
	return s
}

// StuckReason returns the one reason that explains a stuck task.
func (s Status) StuckReason() policy.Reason {
	if s.Selected < 0 {
		return policy.SessionUnresolvable
	}
	return s.Results[s.Selected].Reason
}

func (s *Status) collectAwaited() {
	var seen map[policy.Member]bool
	for i := range s.Results {
		s.Results[i].EachUnmet(func(leaf *policy.Result) {
			s.AwaitedGroups = including(s.AwaitedGroups, leaf.Groups...)
			// A panel's two guards mostly await the same members, and a large panel is spared the search for repeats.
			if len(s.Awaited) == 0 || slices.Equal(s.Awaited, leaf.Awaited) {
				s.Awaited = slices.Clip(leaf.Awaited)
				return
			}
			if seen == nil {
				seen = make(map[policy.Member]bool, len(s.Awaited)+len(leaf.Awaited))
				for _, member := range s.Awaited {
					seen[member] = true
				}
			}
			for _, member := range leaf.Awaited {
				if !seen[member] {
					seen[member], s.Awaited = true, append(s.Awaited, member)
				}
			}
		})
	}
}

// Awaits reports whether a verdict of a participant's, who is in these groups, could move the task.
func (t Task) Awaits(status Status, p policy.Participant, groups []string) (awaited bool) {
	if slices.ContainsFunc(status.Awaited, func(m policy.Member) bool { return m.Participant == p }) {
		return true
	}
	for i := range status.Results {
		status.Results[i].EachUnmet(func(leaf *policy.Result) {
			inGroup := slices.ContainsFunc(leaf.Groups, func(group string) bool { return slices.Contains(groups, group) })
			awaited = awaited || inGroup && !slices.ContainsFunc(leaf.Support, func(v *policy.Verdict) bool { return v.Decider == p })
		})
	}
	return awaited && !t.Barred(policy.Member{Participant: p})
}

// Results judges the step's guards as of the task's last commit, so that they never depend on when they are read.
func (t Task) Results() []policy.Result {
	if t.Ended() {
		return nil
	}
	return t.evaluate(t.UpdatedAt)
}

func (t Task) evaluate(now Instant) []policy.Result {
	if len(t.Gating.Guards) == 0 {
		return nil
	}
	requirements := make([]*policy.Requirement, len(t.Gating.Guards))
	for i, guard := range t.Gating.Guards {
		requirements[i] = guard.Requires
	}
	results := policy.Round{
		StepID: t.Step.ID, Age: now.Sub(t.RoundStartedAt), Seats: &t, Verdicts: t.Ballots, Participants: &t,
		Labels: t.LabelsEver, Paths: t.pathMatches(), Ownership: t.ownership(), GroupSizes: t.GroupSizes, UnprovenAuthors: t.UnprovenAuthors,
	}.Evaluate(requirements...)
	for i := range results {
		if t.NobodyIsAsked(&results[i]) {
			results[i].Reason = policy.ThresholdUnsatisfiable
		}
		// A queued task has yet to be cast, so a panel that is short of that seat is no fault.
		if r := &results[i]; t.Queued() && (r.Reason == policy.SlateEmpty || r.NeedsAuthor || !r.IsLeaf() && r.Reason.Stuck()) && slices.ContainsFunc(r.Everyone().Roles, t.casts) {
			r.Reason, r.NeedsAuthor = policy.ThresholdNotMet, false
		}
	}
	return results
}

// Tallies returns the results of the step's guards in brief.
func (t Task) Tallies(results []policy.Result) []Tally {
	tallies := make([]Tally, len(results))
	for i := range results {
		r := &results[i]
		tally := Tally{TargetStepID: t.Gating.Guards[i].To, Threshold: r.Threshold, Required: r.Required, Received: r.Received, Satisfied: r.Met(), Reason: r.Reason}
		if t.Step.Gate == nil {
			tally.Role = r.Panel.Roles[0]
		}
		// A guard shows the number that its majority is taken of.
		if r.Threshold == policy.MajorityApprove {
			tally.Required = r.PanelSize
		}
		if r.Err != nil {
			tally.Error = refusal.Public(r.Err).Message
		}
		tallies[i] = tally
	}
	return tallies
}
