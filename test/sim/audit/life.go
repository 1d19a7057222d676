package audit

import (
	"time"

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
	// onlyAssigned are the authors whom a user assigned, and who have finished no turn.
	onlyAssigned map[policy.Participant]bool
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
	// rejected means that the last gate sent the task on by way of a rejection, and lostGate that a migration has dropped a gate.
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
		visits:    map[string]int{}, lastRounds: map[string]int{}, labels: map[string]bool{}, authors: map[policy.Participant]bool{}, onlyAssigned: map[policy.Participant]bool{},
		sessions: map[string]*session{}, runs: map[string]*run{}, passages: map[string]passage{},
	}
}

// age is how old the round was at the last commit, by the task's own clock.
func (l *life) age() time.Duration {
	return time.Duration(l.head.UpdatedAt-l.roundStarted) * time.Microsecond
}
