package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"quorate/internal/api"
	"quorate/internal/cli/client"
	"quorate/internal/policy"
	rules "quorate/internal/task"
)

// goal is what `task wait` waits for: the release of a revision, or its arrival at a step. It makes no request.
// It goes by the task's trail as well as its present state, so that the answer does not depend on when the task is read.
type goal struct {
	// An empty revision stands for any, and an empty step for the release.
	revision, step string
	workflow       api.Workflow

	// seq is the last line of the trail that has been followed, and round is where the task then was.
	seq   int64
	round int
	// handedOff is the revision of the last handoff, and stances has each verdict of the present round by its id.
	handedOff string
	stances   map[string]policy.Stance
	// loss is the error for a revision that has been rejected, sent back, replaced or cancelled.
	loss    error
	visited bool
}

// judge reports whether the goal is met. Its error, which has an exit code, ends the wait.
func (g *goal) judge(task api.Task) (met bool, err error) {
	if task.Outcome != "" && task.Release == nil {
		return false, notReleasedf("task %s has ended as %s", task.ID, task.Outcome)
	}
	if err := g.checkRevision(task); err != nil {
		return false, err
	}
	otherWork := g.revision != "" && task.Submission.Number > 0 && task.Submission.Revision != g.revision
	switch {
	case g.step == "" && task.Release != nil, g.step != "" && !otherWork && (task.StepID == g.step || g.visited):
		return true, nil
	case task.Release != nil:
		return false, notReleasedf("task %s has ended at step %s, without reaching %s", task.ID, task.StepID, g.step)
	case task.Quorum.State == policy.Stuck:
		return false, exitError{fmt.Errorf("task %s is stuck at step %s", task.ID, task.StepID), exitStuck}
	default:
		return false, nil
	}
}

// checkRevision fails unless the revision is released, is being judged, or has yet to come to a gate.
func (g *goal) checkRevision(task api.Task) error {
	submission := task.Submission
	switch {
	case g.revision == "":
		return nil
	case g.loss != nil:
		return g.loss
	case task.Release != nil && task.Release.Revision != g.revision:
		return g.replacedBy(task.Release.Revision)
	case submission.Number == 0:
		// The runner may have its first handoff still to give.
		if task.Handoff.Revision == g.revision || task.Handoff.Revision+task.GivenRevision == "" {
			return nil
		}
		return g.replacedBy(task.Handoff.Revision)
	case submission.Revision == g.revision:
		if submission.Rejected || heldByRejection(task.Quorum) {
			return g.rejected()
		}
		return nil
	case submission.Reworked && task.Handoff.Revision == g.revision:
		return nil
	default:
		return g.replacedBy(submission.Revision)
	}
}

// heldByRejection reports whether a gate will not pass the task, and has no move by which to send it back.
func heldByRejection(snapshot api.Snapshot) bool {
	return slices.ContainsFunc(snapshot.Attention, func(a api.Attention) bool { return a.Code == api.Objection }) ||
		slices.ContainsFunc(snapshot.Guards, func(guard api.Guard) bool { return guard.Threshold == policy.AnyReject && guard.Satisfied })
}

func (g *goal) rejected() error { return notReleasedf("revision %q was rejected", g.revision) }

func (g *goal) replacedBy(revision string) error {
	if revision == "" {
		return notReleasedf("the task has work with no revision in place of revision %q", g.revision)
	}
	return notReleasedf("the task has revision %q in place of revision %q", revision, g.revision)
}

func notReleasedf(format string, args ...any) error {
	return exitError{fmt.Errorf(format, args...), exitNotReleased}
}

func (g *goal) setWorkflow(flow api.Workflow) error {
	if g.workflow = flow; g.position(g.step) >= 0 {
		return nil
	}
	var ids []string
	for _, step := range flow.Steps {
		ids = append(ids, step.ID)
	}
	return fmt.Errorf("workflow %s has no step %q; its steps are %s", flow.ID, g.step, strings.Join(ids, ", "))
}

func (g *goal) position(stepID string) int {
	return slices.IndexFunc(g.workflow.Steps, func(step api.Step) bool { return step.ID == stepID })
}

func (g *goal) needsTrail(task api.Task) bool {
	return g.revision+g.step != "" && task.Round != g.round
}

// follow takes in new lines of the trail, up to the round in which the task was read.
func (g *goal) follow(lines []client.TrailLine, round int) {
	beforeWait := g.round == 0
	if g.round = round; beforeWait {
		g.stances = map[string]policy.Stance{}
	}
	for _, line := range lines {
		if line.Round > round || line.Round == round && line.Action == rules.TaskMoved {
			return
		}
		switch g.seq = line.Seq; line.Action {
		case rules.TaskCreated:
			g.visited = line.Details.To == g.step
		case rules.HandoffRecorded:
			g.handedOff = orZero(line.Details.Handoff).Revision
		case rules.DecisionRecorded:
			g.stances[line.Decision.ID] = policy.StanceOf(line.Decision.Decision)
		case rules.TaskSubmitted:
			if !beforeWait && g.loss == nil && line.Details.Revision != g.revision {
				g.loss = g.replacedBy(line.Details.Revision)
			}
		case rules.TaskEnded:
			if outcome := rules.Outcome(line.Details.Outcome); !outcome.Passes() {
				g.visited, g.loss = false, cmp.Or(g.loss, notReleasedf("the task ended as %s, and has been opened again since", outcome))
			}
		case rules.TaskMoved:
			g.followMove(line.Details, beforeWait)
		}
	}
}

// followMove notes a move. What came before the wait can be undone, and what comes during it cannot. A rejection or a move back from before the wait stands until
// a person brings the revision back, and a visit from before it until the task is sent back.
func (g *goal) followMove(move api.Details, beforeWait bool) {
	restsOn := func(stance policy.Stance) bool {
		return slices.ContainsFunc(move.DecisionIDs, func(id string) bool { return g.stances[id] == stance })
	}
	rejection, cause := restsOn(policy.Reject) && !restsOn(policy.Approve), rules.Cause(move.Cause)
	clear(g.stances)

	switch {
	case rejection && g.handedOff == g.revision:
		g.loss = g.rejected()
	case move.SentBack && move.Revision == g.revision:
		g.loss = notReleasedf("revision %q was sent back", g.revision)
	case beforeWait && cause != rules.ByTurn && cause != rules.ByQuorum:
		g.loss = nil
	}
	if beforeWait && (rejection || cause == rules.BySubmission || g.position(move.To) < g.position(g.step)) {
		g.visited = false
	}
	g.visited = g.visited || move.To == g.step
}
