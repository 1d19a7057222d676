package task

import (
	"cmp"
	"reflect"
	"slices"

	"quorate/internal/policy"
)

// Command is one thing that can be asked of a task. It checks and makes its own edits; Apply does all the rest.
type Command interface {
	apply(*Change) error
}

// These are all of the commands.
var _ = []Command{
	Create{}, Edit{}, Submit{}, Cancel{}, &Move{}, Reassign{}, Delete{}, Migrate{},
	&Vote{}, Reevaluate{}, Seat{}, Unseat{}, Wake{}, WakeFailed{},
	ClaimRun{}, HandOff{}, EndTurn{}, FailTurn{}, GiveBack{}, OpenSession{}, SetSessionState{}, ReadWork{},
	FollowPullRequest{}, HearReview{}, Admit{}, Sweep{}, Recheck{}, &Terminate{},
}

// World answers the few questions that a head cannot. A verdict that moves nothing asks only for ids.
type World interface {
	NewID() string
	// Candidates returns the agents that may be cast in a role, oldest first.
	Candidates(role policy.Role) ([]string, error)
	// Roster looks up participants and groups, in one read.
	Roster(participants []policy.Participant, groups []string) (Roster, error)
	ClosedRound(head *Head, number int) (*Round, error)
	Texts(head *Head, versions TextVersions) (Texts, error)
	// Lease returns nil if none has been stored for the attempt.
	Lease(head *Head, runID string, attempt int) (*Lease, error)
	// TakenSlots returns up to limit of the slots of a lane that are taken.
	TakenSlots(lane Lane, limit int) ([]string, error)
}

// Change is one attempt at one command: the task as it will be, and all else that its commit writes.
// It is thrown away if the command fails or the commit loses a race, so rules edit it freely.
// Once Apply has returned it, the task is settled: no guard that could fire has been left unfired, unless the head says Unsettled.
type Change struct {
	Task
	Before Task
	Entry  Entry
	// Changed is false if there is nothing to commit. Task is then Before.
	Changed bool

	// NewTexts holds the texts to store under this version. Those that are nil are unchanged.
	NewTexts NewTexts
	// ClosedRounds are those that this change ended, or added a late verdict to.
	ClosedRounds  []*Round
	Superseded    *Supersession
	FiledSessions []Session
	VoidLeases    []Lease

	// Receipt is set by a Vote.
	Receipt Receipt
	// Opened is set by an OpenSession. A later commit may have ended it by the time of the answer.
	Opened Session
	// Woken is set by a Wake. Its session may have let a waiting guard fire, so the round may be over.
	Woken RunInRound
	// NotFired is for the log, once the change has landed.
	NotFired []NotFired

	actor        Actor
	now          Instant
	world        World
	roster       Roster
	claimedRunID string
	// turnEnded means that the runner has finished a turn, and turnMayMove that this opens the exits that have no requirement.
	turnEnded, turnMayMove bool
	// ignoreSessions lets settling act on guards though no session is active.
	ignoreSessions bool
}

// Apply runs a command, and settles the task. The zero Actor is Quorate itself.
func Apply(t Task, command Command, actor Actor, now Instant, world World) (*Change, error) {
	c := &Change{Task: t, Before: t, actor: actor, world: world}
	c.Head = t.clone()
	c.Version, c.Format1 = c.Version+1, false
	// A task's time only runs forward, whatever the functions' clocks say.
	c.now = max(now, t.UpdatedAt+1)
	c.UpdatedAt = c.now

	if err := t.CheckInTime(actor, c.now); err != nil {
		return nil, err
	}
	if err := command.apply(c); err != nil {
		return nil, err
	}
	status, err := c.settle()
	if err != nil {
		return nil, err
	}
	c.finish(status)
	return c, nil
}

// NewRound reports whether the change ended the round that it found.
func (c *Change) NewRound() bool { return c.Round != c.Before.Round }

// log adds a line to the trail.
func (c *Change) log(event Event) {
	if event.Round == 0 {
		event.Round = c.Round
	}
	c.Entry.Events = append(c.Entry.Events, event)
}

// finish brings up to date all that follows from the head, and completes the journal entry.
func (c *Change) finish(status Status) {
	c.Absences = slices.DeleteFunc(c.Absences, func(a Absence) bool { return !c.takesPart(a.Who) })
	c.fileSessions()
	c.reportAlerts(status)
	c.scheduleSweep(status)
	c.relist(status)
	if c.Changed = c.differs(); !c.Changed {
		c.Task = c.Before
		return
	}

	if c.QuietSince = cmp.Or(c.QuietSince, c.Before.UpdatedAt); len(c.Entry.Events) > 0 {
		c.QuietSince = 0
	}
	entry := &c.Entry
	entry.ID, entry.TaskID, entry.FirstVersion, entry.Version = c.world.NewID(), c.ID, c.FirstVersion, c.Version
	entry.At, entry.Actor, entry.KeyID = c.now, c.actor.Participant, c.actor.KeyID
	entry.WorkflowID, entry.StepID = c.WorkflowID, c.StepID
	entry.Unsettled, entry.Deleted = c.Unsettled || len(c.UnfiledSessions) > 0, c.Deleted
	entry.FirstSeq = c.Events + 1
	c.Events += int64(len(entry.Events))
	if c.Place != c.Before.Place {
		entry.Lanes = slices.Compact(slices.DeleteFunc([]Lane{c.Before.Place.Lane, c.Place.Lane}, func(l Lane) bool { return l == Lane{} }))
	}
}

// differs compares the heads, so that no command has to say that it changed something.
func (c *Change) differs() bool {
	if len(c.Entry.Events) > 0 {
		return true
	}
	after := *c.Head
	after.Version, after.UpdatedAt = c.Before.Version, c.Before.UpdatedAt
	return !reflect.DeepEqual(&after, c.Before.Head)
}

// reportAlerts logs the task's becoming stuck or needing attention, once each time.
func (c *Change) reportAlerts(status Status) {
	var alerts []string
	raise := func(action Action, reason string) {
		if slices.Contains(alerts, reason) {
			return
		}
		alerts = append(alerts, reason)
		if c.NewRound() || !slices.Contains(c.Alerts, reason) {
			c.log(Event{Action: action, Reason: reason})
		}
	}
	if status.State == policy.Stuck {
		raise(TaskStuck, string(status.StuckReason()))
	}
	for _, attention := range status.Attention {
		raise(TaskNeedsAttention, string(attention.Code))
	}
	c.Alerts = alerts
}
