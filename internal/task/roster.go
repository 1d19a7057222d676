package task

import (
	"maps"
	"slices"
	"strings"

	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/policy"
)

// Roster is what the directory says, just now, of some participants and groups. It has an entry for each that was asked about.
type Roster struct {
	Standings map[policy.Participant]Standing
	// Members has, for each group, its people who are not disabled. The sets may be shared, and must not be changed.
	Members map[string]map[string]bool
}

// Standing is whether a participant can take part.
type Standing struct {
	Presence Presence
	// Registered is true of a person who has a record, even with no key to vote by.
	Registered bool
	// Since is when its access last ended, or its id was registered anew. What it began before then is void.
	Since  Instant
	CastAs []policy.Role
	// SpeltAs is the id of a person that differs from this one only by case or Unicode form.
	SpeltAs string
	// Logins are a person's, by the name of the forge.
	Logins map[string]string
}

// Presence says whether someone of an id can act.
type Presence string

// An id may be that of nobody who can vote yet, or of one who has been locked out.
const (
	Present  Presence = ""
	Unknown  Presence = "unknown"
	Deleted  Presence = "deleted"
	Disabled Presence = "disabled"
)

// LockedOut reports whether access has been taken away.
func (p Presence) LockedOut() bool { return p == Deleted || p == Disabled }

// Absence is a head's note of a participant who cannot act, so that a snapshot reads no directory.
type Absence struct {
	Who      policy.Participant `cbor:"1,keyasint"`
	Presence Presence           `cbor:"2,keyasint"`
}

// PresenceOf returns what the task last learned of a participant.
func (h *Head) PresenceOf(p policy.Participant) Presence {
	if absence := find(h.Absences, func(a *Absence) bool { return a.Who == p }); absence != nil {
		return absence.Presence
	}
	return Present
}

// LockedOut implements policy.Participants.
func (h *Head) LockedOut(p policy.Participant) bool { return h.PresenceOf(p).LockedOut() }

func (h *Head) setAbsence(p policy.Participant, presence Presence) {
	if h.PresenceOf(p) == presence {
		return
	}
	if h.Absences = slices.DeleteFunc(h.Absences, func(a Absence) bool { return a.Who == p }); presence != Present {
		h.Absences = append(h.Absences, Absence{p, presence})
	}
}

// underWay reports whether anyone has anything left to do on the task. Once nobody has, changes to the directory leave it alone.
func (t Task) underWay() bool {
	return t.Exists() && (!t.Ended() || find(t.Runs, func(run *Run) bool { return run.Status.Open() }) != nil)
}

// participants returns, in order, everyone whose deletion or disabling would matter to the task at this step.
func (t Task) participants() []policy.Participant {
	rows := t.rows()
	all := append(make([]policy.Participant, 0, 1+len(rows)+len(t.Sessions)+len(t.Runs)+len(t.Ballots)), policy.Agent(t.Runner()))
	for i := range rows {
		all = append(all, rows[i].Holder)
	}
	for i := range t.Sessions {
		all = append(all, t.Sessions[i].Holder)
	}
	for i := range t.Runs {
		if t.Runs[i].Status.Open() {
			all = append(all, t.Runs[i].Holder)
		}
	}
	for i := range t.Ballots {
		if ballot := &t.Ballots[i]; ballot.Stands() && len(ballot.Verdict.Groups) > 0 {
			all = append(all, ballot.Verdict.Decider)
		}
	}
	all = append(all, t.awaitedAuthors()...)
	for _, wake := range t.Step.Wakes {
		all = append(all, policy.Agent(wake.AgentID))
	}
	slices.SortFunc(all, func(a, b policy.Participant) int {
		if a.Person == b.Person {
			return strings.Compare(a.ID, b.ID)
		} else if a.Person {
			return 1
		}
		return -1
	})
	return slices.DeleteFunc(slices.Compact(all), func(p policy.Participant) bool { return p.ID == "" })
}

// lookUp adds to the change's roster those that it lacks, in one read.
func (c *Change) lookUp(participants []policy.Participant, groups []string) error {
	participants = slices.DeleteFunc(slices.Clone(participants), func(p policy.Participant) bool { _, known := c.roster.Standings[p]; return known })
	groups = slices.DeleteFunc(slices.Clone(groups), func(group string) bool { _, known := c.roster.Members[group]; return known })
	if len(participants)+len(groups) == 0 {
		return nil
	}
	found, err := c.world.Roster(participants, groups)
	if err != nil {
		return err
	}
	if c.roster.Standings == nil {
		c.roster = Roster{make(map[policy.Participant]Standing, len(participants)), map[string]map[string]bool{}}
	}
	maps.Copy(c.roster.Standings, found.Standings)
	maps.Copy(c.roster.Members, found.Members)
	return nil
}

func checkIDs(participants []policy.Participant) error {
	for _, p := range participants {
		if err := limits.CheckID("the participant's id", p.ID); err != nil {
			return err
		}
	}
	return nil
}

// requireKnown refuses a request that names an agent that does not exist, or a person who is disabled or misspelt.
// A person who has no key yet may be named, and the task says so until they have one.
func (c *Change) requireKnown(named ...policy.Participant) error {
	if err := checkIDs(named); err != nil {
		return err
	}
	if err := c.lookUp(named, nil); err != nil {
		return err
	}
	for _, p := range named {
		switch standing := c.roster.Standings[p]; {
		case !p.Person && standing.Presence != Present:
			return refusal.Invalid.Errorf("there is no agent %q; register it first, with quorate agent add", p.ID)
		case standing.Presence == Disabled:
			return refusal.Invalid.Errorf("%q is disabled; name someone else, or enable them first", p.ID)
		case standing.SpeltAs != "":
			return refusal.Invalid.Errorf("there is no person %q; did you mean %q?", p.ID, standing.SpeltAs)
		}
	}
	c.applyRoster()
	return nil
}
