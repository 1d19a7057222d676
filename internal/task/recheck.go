package task

import (
	"slices"

	"quorate/internal/base/refusal"
	"quorate/internal/policy"
)

// Recheck brings a task that is under way into line with the directory.
type Recheck struct{}

func (Recheck) apply(c *Change) error {
	if !c.underWay() {
		return nil
	}
	return c.lookUp(c.participants(), c.Gating.Everyone.Groups)
}

// applyRoster acts on all that the change has looked up, and reports whether that took anything from a verdict. It reads nothing.
// One who is locked out keeps their seats, so that deleting an agent never lowers the bar.
func (c *Change) applyRoster() (verdictsChanged bool) {
	if len(c.roster.Standings) > 0 {
		for _, p := range c.participants() {
			if standing, known := c.roster.Standings[p]; known {
				verdictsChanged = c.applyStanding(p, standing) || verdictsChanged
			}
		}
	}
	for i := range c.Ballots {
		if verdict := &c.Ballots[i].Verdict; len(verdict.Groups) > 0 {
			left := func(group string) bool {
				members, known := c.roster.Members[group]
				return known && !members[verdict.Decider.ID]
			}
			if slices.ContainsFunc(verdict.Groups, left) {
				verdict.Groups, verdictsChanged = slices.DeleteFunc(slices.Clone(verdict.Groups), left), true
			}
		}
	}
	return verdictsChanged
}

func (c *Change) applyStanding(p policy.Participant, standing Standing) (setAside bool) {
	if standing.Presence == Unknown && c.VotesOnForge(standing.Logins) {
		standing.Presence = Present
	}
	lockedOut, wasLockedOut, reason := standing.Presence.LockedOut(), c.LockedOut(p), lockOutReason(p)
	c.setAbsence(p, standing.Presence)
	if !lockedOut && !wasLockedOut && standing.Since == 0 {
		return false
	}
	if ballot := c.Ballots.Standing(p); ballot != nil && (lockedOut || c.RoundStartedAt.Add(ballot.Verdict.RoundAge) < standing.Since) {
		setAside = c.setAside(p, string(reason))
	}
	for i := range c.Runs {
		if lockedOut && c.Runs[i].Holder == p {
			c.endRun(&c.Runs[i], Cancelled, string(reason))
		}
	}
	if session := c.SessionOf(p); session != nil && standing.Ends(*session) {
		c.endSession(*session, SessionCompleted, reason)
	}
	// An arrival wakes whom it needs itself.
	if !lockedOut && (wasLockedOut || setAside) && !c.NewRound() {
		for _, role := range c.Roles(p) {
			c.wakeNewcomer(policy.Member{Participant: p, Role: role}, "seated")
		}
	}
	return setAside
}

// checkNotLockedOut refuses a request that was let in just before its actor was locked out. The task has been rechecked since,
// so nothing would set its verdict aside. The directory is asked, in case they have been let in again.
func (c *Change) checkNotLockedOut() error {
	actor := c.actor.Participant
	if !c.LockedOut(actor) {
		return nil
	}
	if err := c.lookUp([]policy.Participant{actor}, nil); err != nil {
		return err
	}
	if presence := c.roster.Standings[actor].Presence; presence.LockedOut() {
		return refusal.Unauthenticated.Errorf("%q has been %s; ask an admin", actor.ID, presence)
	}
	return nil
}

// Ends reports whether a session of the participant's is over, whatever its task's head says.
func (s Standing) Ends(session Session) bool {
	return s.Presence.LockedOut() || session.StartedAt < s.Since
}

// lockOutReason is why the sessions of a participant that has been locked out end.
func lockOutReason(p policy.Participant) EndReason {
	if p.Person {
		return PersonDisabled
	}
	return AgentDeleted
}

// SessionsInHead returns the sessions that are not stored apart. A task that is no longer under way is not rewritten
// when a participant is locked out, so there the directory says which of them have ended.
func (t Task) SessionsInHead(world World) ([]Session, error) {
	sessions := slices.Concat(t.Sessions, t.UnfiledSessions)
	if t.underWay() || len(t.Sessions) == 0 {
		return sessions, nil
	}
	roster, err := world.Roster(t.participants(), nil)
	for i, session := range t.Sessions {
		if roster.Standings[session.Holder].Ends(session) {
			sessions[i].State, sessions[i].Reason = SessionCompleted, lockOutReason(session.Holder)
		}
	}
	return sessions, err
}

// Concerns reports whether a task that is under way has to do with the participant whose list this is.
func (t Task) Concerns(list List) bool {
	return t.underWay() && slices.ContainsFunc(t.participants(), func(p policy.Participant) bool { return With(p) == list })
}
