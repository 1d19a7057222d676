// Package trial puts an imagined change through one gate of a workflow, by the rules that a server applies, and with no server.
package trial

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"quorate/internal/api"
	"quorate/internal/api/view"
	"quorate/internal/policy"
	"quorate/internal/task"
	"quorate/internal/workflow"
)

// Change is what comes to the gate, and what happens to it there.
type Change struct {
	Paths, Labels []string
	Authors       []policy.Participant
	Seats         []policy.Member
	// Members lists the people of some groups. Any other group is taken to have enough.
	Members map[string][]string
	// Waited is how long the gate has been open when the verdicts come: the approvals, and then the rejections.
	Waited                time.Duration
	Approvals, Rejections []policy.Participant
}

// Result is what the gate makes of a change.
type Result struct {
	// Requirements are as they stand, or as they stood when the task left the gate.
	Requirements []api.Requirement `json:"requirements"`
	MovesTo      string            `json:"moves_to,omitempty"`
	// State and Findings are those of a task that stays.
	State    policy.State  `json:"state,omitempty"`
	Findings []api.Finding `json:"findings,omitempty"`
	// Notes are what deciders would be told of their verdicts.
	Notes []string `json:"notes"`
}

// Run tries a change at a gate.
func Run(flow *workflow.Workflow, gateID string, change Change) (Result, error) {
	// A task that leaves a gate no longer shows it, so a second one takes the same verdicts at a gate that leads back to itself.
	moving, held := &trial{members: change.Members}, &trial{members: change.Members}
	if err := cmp.Or(moving.arrive(flow, gateID, change), held.arrive(withNoWayOut(flow, gateID), gateID, change)); err != nil {
		return Result{}, err
	}
	result := Result{Notes: []string{}}
	for i, decider := range slices.Concat(change.Approvals, change.Rejections) {
		if moving.movedTo != "" {
			result.Notes = append(result.Notes, fmt.Sprintf("%s: The task had left the gate by then.", decider.ID))
			continue
		}
		word := policy.Approved
		if i >= len(change.Approvals) {
			word = policy.Rejected
		}
		note, err := moving.vote(decider, word)
		if err != nil {
			return Result{}, err
		}
		if note != "" {
			result.Notes = append(result.Notes, decider.ID+": "+note)
		}
		if _, err := held.vote(decider, word); err != nil {
			return Result{}, err
		}
	}
	result.Requirements = held.snapshot().Requirements
	if result.MovesTo = moving.movedTo; result.MovesTo == "" {
		stays := moving.snapshot()
		result.State, result.Findings = stays.State, stays.Findings
	}
	return result, nil
}

// Identify reads an id as an agent's if the workflow names that agent or it is written agent:ID, and otherwise as a person's.
func Identify(flow *workflow.Workflow, id string) policy.Participant {
	if person, ok := strings.CutPrefix(id, "person:"); ok {
		return policy.Person(person)
	}
	if agent, ok := strings.CutPrefix(id, "agent:"); ok || slices.Contains(flow.Agents(), id) {
		return policy.Agent(agent)
	}
	return policy.Person(id)
}

func withNoWayOut(flow *workflow.Workflow, gateID string) *workflow.Workflow {
	held := &workflow.Workflow{ID: flow.ID, StartStepID: flow.StartStepID, Steps: slices.Clone(flow.Steps)}
	step := held.Step(gateID)
	if step.Gate != nil {
		step.Gate = new(*step.Gate)
		step.Gate.Pass, step.Gate.Reject = gateID, gateID
	}
	step.Moves = slices.Clone(step.Moves)
	for i := range step.Moves {
		step.Moves[i].To = gateID
	}
	return held
}

// admin has no id, so it is no author, and the paths that it gives are trusted.
var admin = task.Actor{Admin: true}

// trial is one task, kept in memory.
type trial struct {
	world
	task    task.Task
	now     task.Instant
	movedTo string
}

func (t *trial) arrive(flow *workflow.Workflow, gateID string, change Change) error {
	t.task, t.now = task.Of(&task.Head{ID: "trial"}, nil), task.At(time.Now())
	t.texts = task.Texts{Title: "A trial", Handoff: task.Handoff{Paths: change.Paths}}
	if _, err := t.apply(task.Create{Texts: t.texts, Workflow: flow, StepID: gateID, Labels: change.Labels, Nominees: change.Seats}, admin); err != nil {
		return err
	}
	t.task.Authors = append(t.task.Authors, change.Authors...)
	t.now = t.now.Add(change.Waited)
	_, err := t.apply(task.Recheck{}, admin)
	return err
}

func (t *trial) vote(decider policy.Participant, word string) (note string, err error) {
	change, err := t.apply(task.Decide(word, "A trial.", task.Judged{}), task.Actor{Participant: decider})
	if err != nil {
		return "", err
	}
	return view.Recorded(change).Note, nil
}

func (t *trial) snapshot() api.Snapshot {
	return view.Snapshot(t.task, view.Viewer{Actor: admin, Role: api.AdminRole, Now: t.now})
}

func (t *trial) apply(command task.Command, actor task.Actor) (*task.Change, error) {
	change, err := task.Apply(t.task, command, actor, t.now, &t.world)
	if err != nil {
		return nil, err
	}
	if move := change.Entry.Event(task.TaskMoved); move != nil && t.movedTo == "" {
		t.movedTo = move.To
	}
	t.task = change.Task
	return change, nil
}
