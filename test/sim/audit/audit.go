// Package audit judges a simulation. It hears what each client was told, and sees each commit as it lands.
//
// It works out what should have happened with naive logic of its own. It uses the engine's
// types as plain data and the store to decode them, and calls none of the rules that it checks.
package audit

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"quorate/internal/followup"
	"quorate/internal/policy"
	"quorate/internal/storage/store"
	"quorate/internal/storage/table"
	"quorate/internal/task"
)

// Guarantee names what a violation breaks.
type Guarantee string

// The guarantees of a gate.
const (
	JudgedWork     Guarantee = "what is released is what was judged"
	NoOwnRelease   Guarantee = "nobody releases their own work"
	RightPanel     Guarantee = "the workflow picks the panel"
	AccessEnds     Guarantee = "access ends at once"
	HeardRejection Guarantee = "a rejection is heard"
	TrueOutcome    Guarantee = "an outcome says how the gates were passed"
	NoSilence      Guarantee = "nothing waits in silence"
	Requirements   Guarantee = "a gate passes once every requirement that applies is met"
)

// The guarantees of the machinery.
const (
	OneHistory   Guarantee = "each commit builds on the one before"
	OnlyFaults   Guarantee = "nothing fails but for a fault"
	TrueAnswers  Guarantee = "an answer is true to what was stored"
	StoredOnce   Guarantee = "each acknowledged verdict is stored once"
	OwnRound     Guarantee = "a verdict counts only in the round that it judged"
	JustMoves    Guarantee = "a round has at most one move, which that round justifies"
	NoStranding  Guarantee = "no task with an active session rests on a satisfied gate"
	KeptSessions Guarantee = "no session ends while a capacity remains"
	Terminations Guarantee = "no termination is left outstanding"
	OneWorker    Guarantee = "two workers never hold one run"
	BoundedTries Guarantee = "a run that fails is tried three times, with pauses"
	WIPLimits    Guarantee = "a step admits tasks up to its limit and no further"
	RoundLimits  Guarantee = "past max_rounds no run is queued until a person asks"
	TrueLists    Guarantee = "every list matches the heads"
)

// Bounds are the faults that the guarantees allow for.
type Bounds struct {
	// Skew is how far two clocks may differ.
	Skew time.Duration
	// Spread is how long a commit may stay half visible.
	Spread time.Duration
}

// Auditor keeps its own account of a run.
type Auditor struct {
	store  *store.Store
	now    func() time.Duration
	bounds Bounds
	err    error

	// tasks holds the latest life of each id, and lives every one that there has been.
	tasks map[string]*life
	lives []*life
	directory
	tokens   map[string]*token
	attempts map[attemptID]*attempt
	// lastOpen is when each run was last known to be open.
	lastOpen map[string]time.Duration

	listsWritten map[task.List]bool
}

var ctx = context.Background()

// New makes an Auditor for a table, which it must be able to read without faults.
func New(t table.Table, now func() time.Duration, bounds Bounds) *Auditor {
	return &Auditor{
		store: store.New(t), now: now, bounds: bounds,
		tasks: map[string]*life{}, tokens: map[string]*token{}, attempts: map[attemptID]*attempt{},
		lastOpen: map[string]time.Duration{}, listsWritten: map[task.List]bool{},
		lockedOut: map[policy.Participant]timeline{}, castAs: map[string][]policy.Role{}, keys: map[string]*key{},
		listed: map[string][]string{}, enabled: map[membership]timeline{},
	}
}

// Err returns the first violation.
func (a *Auditor) Err() error { return a.err }

// Head returns a task as last committed, or nil if there is none.
func (a *Auditor) Head(taskID string) *task.Head {
	if l := a.living(taskID); l != nil {
		return l.head
	}
	return nil
}

func (a *Auditor) living(taskID string) *life {
	if l := a.tasks[taskID]; l != nil && !l.head.Deleted {
		return l
	}
	return nil
}

// Landed audits a commit that has just been applied.
func (a *Auditor) Landed(request *Request, writes []table.Write) {
	for _, write := range writes {
		switch item := write.Item; {
		case a.err != nil:
		case item.Signal == followup.SignalEntry, item.Signal == followup.SignalLoss:
			a.journal(request, must(a.store.EntryIn(item)))
		case strings.HasPrefix(item.Partition, "list#"):
			a.listWritten(item.Partition)
		default:
			a.directoryWritten(request, item.Key)
		}
	}
}

func (a *Auditor) require(holds bool, guarantee Guarantee, format string, args ...any) {
	if !holds && a.err == nil {
		a.err = fmt.Errorf("broken at %dµs: %s: %s", a.now().Microseconds(), guarantee, fmt.Sprintf(format, args...))
	}
}

// sortedKeys is for the loops that report, so that a seed always reports the same violation.
func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

// must is for reads that meet no faults, and so can fail only if the data is corrupt.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
