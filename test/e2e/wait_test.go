package e2e

import (
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/test/binary"
)

// twoGates has ada judge twice, and then gives the runner one more turn.
const twoGates = `
id: two-gates
steps:
  - id: work
  - {id: review, gate: {require: [{people: [ada]}]}}
  - {id: sign-off, gate: {require: [{people: [ada]}]}}
  - {id: deploy, events: {on_enter: [{type: auto_start_agent}], on_turn_complete: [{type: move_to_next}]}}
  - id: done`

// newGatedProject has the runner coder, the approver ada, and ci, whose viewer key waits.
func newGatedProject(t *testing.T) *project {
	p := newProject(t, "coder")
	p.person("ada", api.UserRole)
	p.person("ci", api.ViewerRole)
	p.push(twoGates)
	return p
}

// bring creates a task with revision A at the step review.
func (p *project) bring(id, workflow, assignee string) {
	p.t.Helper()
	_, err := p.server.Admin.CreateTask(p.t.Context(), api.NewTask{
		ID: id, Title: "Title", WorkflowID: &workflow, StepID: "review", Assignee: assignee, Handoff: api.Handoff{Revision: "A"},
	})
	require.NoError(p.t, err)
}

// approve has ada approve the present round.
func (p *project) approve(id string) {
	p.t.Helper()
	recorded, err := p.client("ada").Approve(p.t.Context(), id, api.Approval{Round: p.task(id).Round})
	require.NoError(p.t, err)
	require.True(p.t, recorded.Counted, recorded.Note)
}

func (p *project) reject(who, id string) {
	p.t.Helper()
	_, err := p.client(who).RequestChanges(p.t.Context(), id, api.ChangeRequest{Comment: "No."})
	require.NoError(p.t, err)
}

// handOff has coder take its turn. With no revision, it gives no handoff.
func (p *project) handOff(id, revision string) {
	p.t.Helper()
	turn, err := p.client("coder").ClaimRun(p.t.Context(), api.RunClaim{TaskID: id})
	require.NoError(p.t, err)
	require.NotNil(p.t, turn)
	_, err = p.server.Admin.As(turn.Token).EndTurn(p.t.Context(), id, api.TurnEnd{Handoff: api.Handoff{Revision: revision}})
	require.NoError(p.t, err)
}

func (p *project) submit(id, revision string) {
	p.t.Helper()
	_, err := p.server.Admin.Submit(p.t.Context(), id, api.NewSubmission{Handoff: &api.Handoff{Revision: revision}})
	require.NoError(p.t, err)
}

func (p *project) move(id string, steps ...string) {
	p.t.Helper()
	for _, step := range steps {
		_, err := p.server.Admin.Move(p.t.Context(), id, api.ManualMove{StepID: step, Reason: "By hand."})
		require.NoError(p.t, err)
	}
}

// release takes a task through both of twoGates, and its last turn.
func (p *project) release(id string) {
	p.t.Helper()
	p.approve(id)
	p.approve(id)
	p.handOff(id, "deployed")
}

// wait starts a wait, and lets it read the task once.
func (p *project) wait(id string, flags ...string) *binary.Process {
	p.t.Helper()
	waiting := p.as("ci").Start(p.t, append([]string{"task", "wait", id}, flags...)...)
	waiting.Await("Task " + id + " is at")
	return waiting
}

// unseenBy makes changes that a wait cannot watch, and returns how it then ends.
func unseenBy(waiting *binary.Process, changes func()) binary.Result {
	waiting.Signal(syscall.SIGSTOP)
	changes()
	waiting.Signal(syscall.SIGCONT)
	return waiting.Wait()
}

func assertReleased(t *testing.T, result binary.Result, revision string) {
	t.Helper()
	assert.Zero(t, result.Code, result.Stderr)
	assert.Equal(t, revision+"\n", result.Stdout)
}

func assertNotReleased(t *testing.T, result binary.Result, message string) {
	t.Helper()
	assertFails(t, result, 5, message)
	assert.Empty(t, result.Stdout)
}

func TestWaitEndsAtTheRejectionOfItsRevision(t *testing.T) {
	p := newGatedProject(t)
	p.bring("no-runner", "two-gates", "")
	p.bring("t", "two-gates", "coder")
	following := p.wait("t", "--any-revision")
	for _, id := range []string{"no-runner", "t"} {
		waiting, forStep := p.wait(id), p.wait(id, "--step", "sign-off")
		p.reject("ada", id)
		assertNotReleased(t, waiting.Wait(), `revision "A" was rejected`)
		assertNotReleased(t, forStep.Wait(), `revision "A" was rejected`)
	}

	p.handOff("t", "B")
	forB := p.wait("t", "--revision", "B")
	p.release("t")
	assertReleased(t, following.Wait(), "B")
	assertReleased(t, forB.Wait(), "B")
	assertNotReleased(t, p.wait("t").Wait(), `revision "A" was rejected`)
	assertNotReleased(t, p.wait("t", "--revision", "deployed").Wait(), `revision "B" in place of revision "deployed"`)
}

func TestWaitMissesNothingThatHappensBetweenItsReads(t *testing.T) {
	p := newGatedProject(t)
	for id, story := range map[string]struct {
		changes func(id string)
		message string
	}{
		"reworked":    {func(id string) { p.reject("ada", id); p.handOff(id, "B") }, "was rejected"},
		"resubmitted": {func(id string) { p.reject("ada", id); p.submit(id, "A") }, "was rejected"},
		"replaced":    {func(id string) { p.submit(id, "B"); p.submit(id, "A") }, `revision "B" in place of`},
		"moved-back":  {func(id string) { p.move(id, "work"); p.handOff(id, "B") }, "was sent back"},
		"cancelled":   {func(id string) { p.ok("task cancel --reason No", id); p.submit(id, "A") }, "ended as cancelled"},
	} {
		p.bring(id, "two-gates", "coder")
		assertNotReleased(t, unseenBy(p.wait(id), func() { story.changes(id); p.release(id) }), story.message)
	}
	for _, id := range []string{"resubmitted", "replaced", "cancelled"} {
		assertReleased(t, p.wait(id).Wait(), "A")
	}
}

func TestWaitTakesOnlyAPersonsWordToUndoARejection(t *testing.T) {
	p := newGatedProject(t)
	for _, id := range []string{"by-runner", "by-admin"} {
		p.bring(id, "two-gates", "coder")
		p.reject("ada", id)
	}
	p.handOff("by-runner", "")
	require.Equal(t, "A", p.task("by-runner").Submission.Revision)
	assertNotReleased(t, p.wait("by-runner").Wait(), "was rejected")

	p.move("by-admin", "done")
	overridden := p.wait("by-admin").Wait()
	assertReleased(t, overridden, "A")
	assert.Contains(t, overridden.Stderr, "overridden")
}

func TestWaitEndsWhenItsRevisionIsSentBackByHand(t *testing.T) {
	p := newGatedProject(t)
	p.bring("t", "two-gates", "coder")
	p.approve("t")
	waiting := p.wait("t")
	p.move("t", "review", "work")
	assertNotReleased(t, waiting.Wait(), `revision "A" was sent back`)
	assertNotReleased(t, p.wait("t").Wait(), `revision "A" was sent back`)

	p.move("t", "review")
	p.approve("t")
	assertReleased(t, unseenBy(p.wait("t"), func() { p.move("t", "review"); p.release("t") }), "A")
}

func TestWaitGoesByTheOutcomeAndNotByTheLastStep(t *testing.T) {
	p := newGatedProject(t)
	const review = `{id: review, participants: [{role: approver, user_id: ada}], events: {on_turn_complete: [
		{type: move_to_step, config: {step_id: done, wait_for_quorum: {role: approver, threshold: all_approve}}},
		{type: move_to_step, config: {step_id: fix, wait_for_quorum: {role: approver, threshold: any_reject}}}]}}`
	const fix = `{id: fix, events: {on_enter: [{type: auto_start_agent}], on_turn_complete: [{type: move_to_next}]}}`
	p.push(`{id: ends-cancelled, steps: [` + review + `, {id: done}, ` + fix + `, {id: abandoned}, {id: cancelled}]}`)
	p.push(`{id: fix-then-done, steps: [` + review + `, ` + fix + `, {id: done}]}`)

	p.bring("approved", "ends-cancelled", "")
	p.approve("approved")
	assertReleased(t, p.wait("approved").Wait(), "A")
	assertNotReleased(t, p.wait("approved", "--step", "abandoned").Wait(), "has ended at step done, without reaching abandoned")

	p.bring("by-hand", "ends-cancelled", "")
	p.move("by-hand", "cancelled")
	assertNotReleased(t, p.wait("by-hand").Wait(), "has ended as cancelled")

	for workflow, end := range map[string]string{"ends-cancelled": "abandoned", "fix-then-done": "done"} {
		p.bring(workflow, workflow, "coder")
		p.reject("ada", workflow)
		p.handOff(workflow, "")
		require.Equal(t, end, p.task(workflow).StepID)
		assertNotReleased(t, p.wait(workflow, "--any-revision").Wait(), "has ended as rejected")
		assertNotReleased(t, p.wait(workflow, "--any-revision", "--step", "done").Wait(), "has ended as rejected")
	}
}

func TestWaitEndsAtARejectionThatMovesNothing(t *testing.T) {
	p := newGatedProject(t)
	p.push(`{id: w, steps: [{id: review, participants: [{role: approver, user_id: ada}], events: {on_turn_complete: [
		{type: move_to_next, config: {wait_for_quorum: {role: approver, threshold: all_approve}}}]}}, {id: done}]}`)
	p.bring("t", "w", "")
	p.reject("ada", "t")
	assertNotReleased(t, p.wait("t").Wait(), "was rejected")
}

func TestWaitForARevisionThatTheRunnerHasYetToHandOff(t *testing.T) {
	p := newGatedProject(t)
	p.ok("task create Title --id t --workflow two-gates --assignee coder")
	forA, forB := p.wait("t", "--revision", "A"), p.wait("t", "--revision", "B")
	p.handOff("t", "A")
	assertNotReleased(t, forB.Wait(), `revision "A" in place of revision "B"`)
	p.release("t")
	assertReleased(t, forA.Wait(), "A")
}

func TestWaitForAStepCountsAPassingVisitButNotOneThatWasUndone(t *testing.T) {
	p := newGatedProject(t)
	p.bring("t", "two-gates", "coder")
	p.move("t", "sign-off", "review")
	assertFails(t, p.run("task wait t --step sign-off --timeout 500ms"), 4, "timed out")
	passed := unseenBy(p.wait("t", "--step", "sign-off"), func() { p.move("t", "sign-off", "review") })
	assert.Zero(t, passed.Code, passed.Stderr)
	assert.Empty(t, passed.Stdout, "nothing has been released")

	p.release("t")
	assertReleased(t, p.wait("t", "--step", "sign-off").Wait(), "A")
}

func TestWaitHasAnExitCodeForEachOtherEnd(t *testing.T) {
	p := newProject(t)
	p.ok("task create Title --id stuck --step review")
	p.ok("task create Title --id slow")
	p.ok("task create Title --id bare --workflow", "")
	assertFails(t, p.run("task wait stuck"), 3, "quorate task seat stuck")
	assertFails(t, p.run("task wait slow --timeout 300ms"), 4, "timed out after 300ms")
	assertFails(t, p.run("task wait slow --step Done"), 1, "its steps are backlog, work, review, approval, done")
	assertFails(t, p.run("task wait absent"), 1, `no task "absent"`)
	assertFails(t, p.run("task wait bare"), 1, "has no workflow")
	assert.Equal(t, "work", decode[api.TaskReply](t, p.ok("task wait slow --step work --json")).Task.StepID)

	interrupted := p.admin.Start(t, "task", "wait", "slow")
	interrupted.Await("It has no runner")
	assertFails(t, interrupted.Stop(), 1, "interrupted")
}
