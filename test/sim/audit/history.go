package audit

import (
	"cmp"
	"maps"
	"time"

	"quorate/internal/api"
	"quorate/internal/policy"
	"quorate/internal/task"
	"quorate/internal/workflow"
)

// life is the auditor's account of one task, from its creation to its deletion.
type life struct {
	head *task.Head
	flow *workflow.Workflow
	// Its first commit landed at createdAt, and its last at landedAt.
	createdAt, landedAt time.Duration

	stepID       string
	round        int
	roundStarted task.Instant
	// visits counts the arrivals that agents have caused at each step, and lastRounds has each step's latest.
	visits, lastRounds map[string]int
	onHold             bool
	verdicts           []*verdict

	work         work
	submissions  []work
	labels       map[string]bool
	trustedPaths []string

	assignee string
	authors  map[policy.Participant]bool
	// drafters have created or edited the task since a runner's last turn.
	drafters []policy.Participant
	ownSeats []seat
	masks    []task.Mask
	sessions map[string]*session
	runs     map[string]*run

	outcome  task.Outcome
	passages map[string]passage
	// approvers have approved the present submission at a gate that it passed.
	approvers map[policy.Participant]bool
	// rejected means that the last gate sent the task on by way of a rejection.
	rejected, cameToGate, lostGate bool

	queued bool
	// placedAt is when the task began to count against its step's limit.
	// admittedUnder is the limit that let it in, or 0 if a migration found it there.
	placedAt      time.Duration
	admittedUnder int
}

func newLife(now time.Duration) *life {
	return &life{
		createdAt: now,
		visits:    map[string]int{}, lastRounds: map[string]int{}, labels: map[string]bool{}, authors: map[policy.Participant]bool{},
		sessions: map[string]*session{}, runs: map[string]*run{}, passages: map[string]passage{},
	}
}

// age is how old the round was at the last commit, by the task's own clock.
func (l *life) age() time.Duration {
	return time.Duration(l.head.UpdatedAt-l.roundStarted) * time.Microsecond
}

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
		c.flow, c.assignee = c.storedWorkflow(), creation.Assignee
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

func (c *commit) placeNewTask() {
	if c.position(c.stepID) > c.firstGate() {
		c.require(c.byAdmin(), JustMoves, "#%d created %s past a gate, with no admin's key", c.request.Number, c.head.ID)
		c.settleGatesBefore(c.stepID, waived)
		c.submit()
	}
	c.arrive(c.stepID, task.ByHand)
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

func (c *commit) arrive(stepID string, cause task.Cause) {
	// A new round at the same step keeps the place that it had.
	keepsPlace := stepID == c.stepID && c.round > 0 && c.outcome == ""
	c.stepID, c.outcome, c.arrivedBy = stepID, "", cause
	if !keepsPlace {
		c.queued, c.admittedUnder = c.step().WIPLimit > 0, 0
	}
	byAgents := cause == task.ByTurn || cause == task.ByQuorum && !c.entry.Actor.Person
	if byAgents {
		c.visits[stepID]++
	}
	c.onHold = byAgents && c.pastMaxRounds() && !c.atEnd()
	c.addAuthor(c.runner())
	c.startRound()
}

func (c *commit) startRound() {
	c.round, c.roundStarted, c.hasCast = c.round+1, c.entry.At, false
	c.lastRounds[c.stepID] = c.round
	if isGate(c.step()) {
		c.enterGate()
	}
	if !c.queued {
		c.recast()
	}
}

func (l *life) enterGate() {
	l.rejected, l.cameToGate = false, true
	l.submit()
}

func (l *life) pastMaxRounds() bool {
	limit := cmp.Or(l.step().MaxRounds, 10)
	return limit > 0 && l.visits[l.stepID] > limit
}

func (c *commit) reassigned() {
	former := c.runner()
	if c.assignee = c.request.Who.ID; former != c.runner() {
		c.addAuthor(c.runner())
		c.noteLoss(former)
	}
}

func (c *commit) migrated() {
	formerFlow, formerStep, formerRunner := c.flow, c.step(), c.runner()
	c.flow = c.storedWorkflow()
	c.adoptGates(formerFlow)
	dropped := func(stepID string, _ int) bool { return c.position(stepID) < 0 }
	maps.DeleteFunc(c.visits, dropped)
	maps.DeleteFunc(c.lastRounds, dropped)
	if c.outcome != "" {
		return
	}
	c.onHold = c.onHold && c.pastMaxRounds()
	if formerStep.WIPLimit == 0 {
		c.placedAt, c.admittedUnder = c.now(), 0
	}
	if formerRunner != c.runner() {
		c.addAuthor(c.runner())
	}
	if isGate(c.step()) && !isGate(formerStep) {
		c.enterGate()
	}
}
