package audit

import (
	"time"

	"github.com/fxamacker/cbor/v2"

	"quorate/internal/api"
	"quorate/internal/policy"
	"quorate/internal/task"
	"quorate/internal/workflow"
)

// life is the auditor's account of one task, from its creation to its deletion.
type life struct {
	head    *task.Head
	encoded []byte
	flow    *workflow.Workflow

	step  string
	round int
	// visits counts the arrivals at each step, and lastRounds has each step's latest.
	visits, lastRounds map[string]int
	verdicts           []verdict
	authors            map[string]bool
	sessions           map[string]*session
	runs               map[string]api.RunStatus
	onHold             bool

	queued bool
	// placedAt is when the task began to count against its step's limit.
	// admittedUnder is the limit that let it in, or 0 if a migration found it there.
	placedAt      time.Duration
	admittedUnder int
}

// commit is one journal entry under audit. Its life has the new head and workflow already.
type commit struct {
	*Auditor
	*life
	request *Request
	entry   *task.Entry
	before  standing
}

func (a *Auditor) journal(request *Request, entry *task.Entry) {
	head := must(a.store.Head(ctx, entry.TaskID))
	previous := &task.Head{}
	if l := a.tasks[head.ID]; l != nil {
		previous = l.head
	}
	a.require(head.Version == previous.Version+1, OneHistory, "%s went from version %d to %d", head.ID, previous.Version, head.Version)
	a.require(entry.At > previous.UpdatedAt, OneHistory, "time ran backwards on %s at version %d", head.ID, head.Version)
	if a.err != nil {
		return
	}

	l := a.living(head.ID)
	if l == nil {
		l = &life{
			head: &task.Head{}, visits: map[string]int{}, lastRounds: map[string]int{}, authors: map[string]bool{},
			sessions: map[string]*session{}, runs: map[string]api.RunStatus{},
		}
		a.tasks[head.ID], a.lives = l, append(a.lives, l)
	}
	c := &commit{Auditor: a, life: l, request: request, entry: entry, before: l.standing()}
	c.checkRequest()
	for id := range l.runs {
		a.lastOpen[id] = a.now()
	}
	if l.head, l.encoded = head, must(cbor.Marshal(head)); head.Deleted {
		return
	}
	l.flow = must(a.store.Workflow(ctx, head.WorkflowID, head.WorkflowVersion))
	c.replay()

	c.require(head.StepID == l.step && head.Round == l.round, JustMoves,
		"%s is in round %d at %s, and its journal leads to round %d at %s", head.ID, head.Round, head.StepID, l.round, l.step)
	c.checkBallots(l.round, head.Ballots)
	c.checkPlace()
	c.checkRuns()
	c.followSessions()
	if !head.Unsettled {
		a.checkSettled(l)
	}
}

func (c *commit) replay() {
	c.onHold = c.onHold && c.request.Kind != Wake
	for i, event := range c.entry.Events {
		switch event.Action {
		case task.TaskCreated:
			c.arrive(event.To)
		case task.TaskMoved:
			c.checkMove(event, c.entry.Events[i+1:])
			c.arrive(event.To)
		case task.TaskMigrated:
			c.migrated()
		case task.TaskReassigned:
			c.noteAuthor()
			if former := c.before.runner(); former != c.standing().runner() {
				c.noteLoss(policy.Agent(former))
			}
		case task.TaskAdmitted:
			c.admitted()
		case task.DecisionRecorded:
			c.recorded(event)
		case task.ParticipantAdded:
			c.checkCast(event)
		case task.ParticipantRemoved:
			// An author is cast out by a move, and no move ends a session.
			c.seatLost(event.Role, func(holder policy.Participant) bool { return holder == event.Who && event.Reason != "self_review" })
		case task.ParticipantClaimed:
			c.seatLost(event.Role, func(holder policy.Participant) bool { return holder.ID == event.From })
		case task.SessionEnded:
			c.sessionEnded(event)
		case task.RunQueued, task.RunClaimed, task.RunFinished, task.RunFailed, task.RunCancelled:
			c.runChanged(event)
		}
	}
}

func (c *commit) arrive(stepID string) {
	c.step = stepID
	c.round++
	c.visits[stepID]++
	c.lastRounds[stepID] = c.round
	c.onHold = c.pastMaxRounds()
	c.queued, c.admittedUnder = c.standing().step.WIPLimit > 0, 0
	c.noteAuthor()
}

func (l *life) pastMaxRounds() bool {
	limit := l.standing().step.MaxRounds
	return limit > 0 && l.visits[l.step] > limit
}

func (c *commit) migrated() {
	for stepID := range c.visits {
		if c.flow.Step(stepID) == nil {
			delete(c.visits, stepID)
			delete(c.lastRounds, stepID)
		}
	}
	c.onHold = c.onHold && c.pastMaxRounds()
	if c.before.step.WIPLimit == 0 {
		c.placedAt, c.admittedUnder = c.now(), 0
	}
	c.noteAuthor()
}

func (c *commit) noteAuthor() { c.authors[c.standing().runner()] = true }

func (c *commit) checkCast(event task.Event) {
	if event.Reason != string(policy.Auto) || !c.authors[event.Who.ID] {
		return
	}
	allowed := false
	for _, cast := range c.standing().step.Casts {
		allowed = allowed || cast.Role == event.Role && cast.AllowSelfReview
	}
	c.require(allowed && event.Who.ID == c.standing().runner(), FairCasting, "%s was cast on %s", event.Who.ID, c.head.ID)
}
