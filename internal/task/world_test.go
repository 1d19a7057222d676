package task_test

import (
	"fmt"
	"maps"
	"slices"

	"quorate/internal/policy"
	"quorate/internal/task"
	"quorate/internal/workflow"
)

// world is the directory and the store of a script. Every agent and person exists until the script says otherwise.
type world struct {
	lastID    int
	standings map[policy.Participant]task.Standing
	// castable holds the agents that may be cast, oldest first.
	castable []policy.Participant
	groups   map[string][]string
	// versions holds each workflow's versions, oldest first.
	versions map[string][]*workflow.Workflow
	tasks    map[string]*record
}

// record is all that is stored of one task.
type record struct {
	head    *task.Head
	journal map[int64]task.Entry
	texts   map[int64]task.NewTexts
	rounds  map[int]task.Round
	leases  map[attempt]task.Lease
	filed   []task.Session
	// tokens holds each agent's latest token under its name, and any other under the name that the script gave it.
	tokens map[string]*task.Token
}

type attempt struct {
	runID  string
	number int
}

func newRecord(id string) *record {
	return &record{
		head: &task.Head{ID: id}, journal: map[int64]task.Entry{}, texts: map[int64]task.NewTexts{},
		rounds: map[int]task.Round{}, leases: map[attempt]task.Lease{}, tokens: map[string]*task.Token{},
	}
}

func (w *world) taskIDs() []string { return slices.Sorted(maps.Keys(w.tasks)) }

func (w *world) load(id string) task.Task {
	head := w.tasks[id].head
	if head.WorkflowID == "" {
		return task.Of(head, nil)
	}
	return task.Of(head, w.versions[head.WorkflowID][head.WorkflowVersion-1])
}

func (w *world) commit(c *task.Change) {
	r := w.tasks[c.ID]
	r.head, r.journal[c.Version], r.texts[c.Version] = c.Head, c.Entry, c.NewTexts
	r.filed = append(r.filed, c.FiledSessions...)
	for _, round := range c.ClosedRounds {
		r.rounds[round.Number] = *round
	}
	for _, lease := range c.VoidLeases {
		r.leases[attempt{lease.RunID, lease.Attempt}] = lease
	}
}

func (w *world) NewID() string {
	w.lastID++
	return fmt.Sprintf("id%06d", w.lastID)
}

func (w *world) Candidates(role policy.Role) (ids []string, _ error) {
	for _, agent := range w.castable {
		if slices.Contains(w.standings[agent].CastAs, role) {
			ids = append(ids, agent.ID)
		}
	}
	return ids, nil
}

func (w *world) standing(p policy.Participant) task.Standing {
	standing := w.standings[p]
	standing.Registered = p.Person && standing.Presence != task.Unknown
	return standing
}

func (w *world) Roster(participants []policy.Participant, groups []string) (task.Roster, error) {
	roster := task.Roster{Standings: map[policy.Participant]task.Standing{}, Members: map[string]map[string]bool{}}
	for _, p := range participants {
		roster.Standings[p] = w.standing(p)
	}
	for _, group := range groups {
		roster.Members[group] = map[string]bool{}
		for _, id := range w.groups[group] {
			if !w.standing(policy.Person(id)).Presence.LockedOut() {
				roster.Members[group][id] = true
			}
		}
	}
	return roster, nil
}

func (w *world) ClosedRound(head *task.Head, number int) (*task.Round, error) {
	round := w.tasks[head.ID].rounds[number]
	round.Ballots = slices.Clone(round.Ballots)
	return &round, nil
}

func (w *world) Texts(head *task.Head, versions task.TextVersions) (task.Texts, error) {
	texts := w.tasks[head.ID].texts
	return task.NewTexts{
		Title: texts[versions.TitleVersion].Title, Description: texts[versions.DescriptionVersion].Description, Handoff: texts[versions.HandoffVersion].Handoff,
	}.Over(task.Texts{}), nil
}

func (w *world) Lease(head *task.Head, runID string, number int) (*task.Lease, error) {
	if lease, found := w.tasks[head.ID].leases[attempt{runID, number}]; found {
		return &lease, nil
	}
	return nil, nil
}

func (w *world) TakenSlots(lane task.Lane, _ int) (slots []string, _ error) {
	for _, r := range w.tasks {
		if place := r.head.Place; place.Lane == lane && place.Slot != "" {
			slots = append(slots, place.Slot)
		}
	}
	return slots, nil
}

// firstInQueue returns the task that has waited longest for room in a lane, or "".
func (w *world) firstInQueue(lane task.Lane) (first string) {
	for _, id := range w.taskIDs() {
		if head := w.tasks[id].head; head.Queued() && head.Place.Lane == lane && (first == "" || head.Place.Since < w.tasks[first].head.Place.Since) {
			first = id
		}
	}
	return first
}
