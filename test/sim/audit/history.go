package audit

import (
	"cmp"

	"quorate/internal/api"
	"quorate/internal/policy"
	"quorate/internal/task"
	"quorate/internal/workflow"
)

// commit is one journal entry under audit. Its life has the new head already, and the rest is brought up to it event by event.
type commit struct {
	*Auditor
	*life
	request *Request
	entry   *task.Entry
	// kind and body are the request's, unless this is a commit that Quorate went on to make on its own behalf.
	kind Kind
	body any

	// endsTurn means that the runner has finished a turn, and signalled that it called hand_off during it.
	endsTurn, signalled bool
	hasMoved, hasCast   bool
	arrivedBy           task.Cause
}

func (c *commit) byAdmin() bool { return c.request.Caller.Role == api.AdminRole }

func (a *Auditor) journal(request *Request, entry *task.Entry) {
	head := must(a.store.Heads(ctx, []string{entry.TaskID}))[0]
	previous := &task.Head{}
	if l := a.tasks[head.ID]; l != nil {
		previous = l.head
	}
	a.require(head.Version == previous.Version+1, OneHistory, "%s went from version %d to %d", head.ID, previous.Version, head.Version)
	a.require(entry.At > previous.UpdatedAt && entry.At == head.UpdatedAt, OneHistory, "time ran backwards on %s at version %d", head.ID, head.Version)
	if a.err != nil {
		return
	}

	l := a.living(head.ID)
	if l == nil {
		l = newLife(a.now())
		a.tasks[head.ID], a.lives = l, append(a.lives, l)
	}
	c := &commit{Auditor: a, life: l, request: request, entry: entry}
	if entry.Actor.ID != "" {
		c.kind, c.body = request.Kind, request.Body
		c.checkRequest()
	}
	for id := range l.runs {
		a.lastOpen[id] = a.now()
	}
	if l.head, l.landedAt = head, a.now(); head.Deleted {
		return
	}
	c.followRequest()
	for _, event := range entry.Events {
		c.follow(event)
	}
	if a.err == nil {
		c.checkHead()
	}
}

func (c *commit) storedWorkflow() *workflow.Workflow {
	return must(c.store.Workflow(ctx, c.head.WorkflowID, c.head.WorkflowVersion))
}

// followRequest takes in what the request did that the trail does not tell.
func (c *commit) followRequest() {
	creation, creates := c.body.(api.NewTask)
	if creates {
		c.flow = c.storedWorkflow()
		c.assign(creation.Assignee)
		c.stepID = cmp.Or(creation.StepID, c.flow.StartStepID)
		c.addAuthor(c.runner())
	}
	c.followTurn()
	c.followWork()
	c.followGroups()
	if creates {
		c.seatNominees(creation)
		c.placeNewTask()
	}
	if claim, claims := c.body.(api.SeatClaim); claims {
		c.seatClaimed(claim)
	}
	c.masks = c.head.Masks
	c.onHold = c.onHold && c.kind != Wake
}

func (c *commit) follow(event task.Event) {
	if c.err != nil {
		return
	}
	// Work that changes at a gate starts a round with no move.
	if event.Round > c.round {
		c.require(c.atOpenGate() && (c.endsTurn || c.kind == Migrate), JustMoves, "%s began round %d for no reason", c.head.ID, event.Round)
		c.startRound()
	}
	switch event.Action {
	case task.TaskMoved:
		c.leave(event, c.checkMove(event))
		c.arrive(event.To, event.Cause)
	case task.TaskEnded:
		c.ended(event)
	case task.TaskMigrated:
		c.migrated()
	case task.TaskReassigned:
		c.reassigned()
	case task.TaskAdmitted:
		c.admitted()
		c.recast()
	case task.DecisionRecorded:
		c.recorded(event)
	case task.DecisionSetAside:
		c.setAside(event)
	case task.ParticipantAdded:
		if event.Reason == string(policy.Auto) {
			c.seatCast(event)
		}
	case task.ParticipantRemoved:
		// An author is cast out by a move, and no move ends a session. Nor does waiving a seat at another step.
		if c.unseat(policy.Member{Participant: event.Who, Role: event.Role}); event.Reason != "self_review" && event.SeatID != "" {
			c.noteLoss(event.Who)
		}
	case task.SessionEnded:
		c.sessionEnded(event)
	case task.RunQueued, task.RunClaimed, task.RunPaused, task.RunFinished, task.RunFailed, task.RunCancelled:
		c.runChanged(event)
	}
}

func (c *commit) checkHead() {
	head := c.head
	c.require(head.StepID == c.stepID && head.Round == c.round, JustMoves,
		"%s is in round %d at %s, and its journal leads to round %d at %s", head.ID, head.Round, head.StepID, c.round, c.stepID)
	c.checkBallots(c.round)
	c.checkSubmission()
	c.checkAuthors()
	c.checkSeats()
	c.checkCasting()
	c.checkAskedAgain()
	c.checkOutcome()
	c.checkPlace()
	c.checkRuns()
	c.followSessions()
	if !head.Unsettled {
		c.checkSettled(c.life)
		c.checkReported()
	}
}
