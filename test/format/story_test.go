package format_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/followup"
	"quorate/internal/policy"
	"quorate/internal/storage/store"
	"quorate/internal/storage/table"
	"quorate/internal/task"
	"quorate/test/harness"
)

// release uses every setting of a step.
const release = `
id: release
name: Release
steps:
  - id: build
    name: Build
    prompt: "Build this: {{task_prompt}}"
    agent_profile_id: dev
    wip_limit: 1
    events:
      on_enter: [{type: auto_start_agent}]
      on_turn_complete: [{type: move_to_next}]
  - id: audit
    max_rounds: 1
    overdue_after: 1h
    participants: [{role: reviewer, agent_profile_id: sec}, {role: watcher, user_id: vera}]
    events:
      on_enter:
        - {type: ensure_participant_seat, config: {role: approver, allow_self_review: true}}
        - {type: queue_run_for_each_participant, config: {role: reviewer, reason: audit_started}}
      on_turn_complete:
        - {type: queue_run, config: {target: "agent_profile_id:ada"}}
        - {type: move_to_step, config: {step_id: live, wait_for_quorum: {role: reviewer, threshold: all_approve}}}
        - {type: move_to_step, config: {step_id: build, requires_approval: true}}
  - id: live
`

// team uses every setting of a gate.
const team = `
id: team
prompt: Be brief.
steps:
  - {id: work, auto_advance_requires_signal: true, max_rounds: 0, turn_timeout: 2h, events: {on_enter: [{type: auto_start_agent}], on_turn_complete: [{type: move_to_next}]}}
  - id: review
    gate:
      remind_after: 1h
      allow_self_review: true
      require:
        - {name: Backend, groups: [backend], count: 2, unless: {only_paths: ["docs/**"]}, escalate: {after: 2h, people: [omar]}}
        - {name: Legal, people: [maya], when: {paths: ["licenses/**"], labels: [legal]}}
        - name: Either
          any_of: [{name: Security, agents: [sec]}, {name: Seats, all_of: [{name: Reviewers, role: reviewer, count: majority}]}]
  - id: done
`

const broken = `
id: broken
steps:
  - id: review
    events: {on_turn_complete: [{type: move_to_next, config: {wait_for_quorum: {role: reviewer, threshold: most}}}]}
  - id: done
`

// story leaves every kind of item in a table, and work half done in every way that work can be.
type story struct {
	*harness.Local
	t *testing.T
	// credentials are those that the story's readers need, by holder.
	credentials map[string]string
	maya        harness.Actor
}

func tell(t *testing.T, w *harness.Local) (credentials map[string]string) {
	s := &story{Local: w, t: t, credentials: map[string]string{"admin": w.API.Credential}}
	s.Clock.Advance(time.Until(time.Date(2026, time.January, 1, 9, 0, 0, 0, time.UTC)))
	require.NoError(t, store.New(w.Table).ReplaceShards(t.Context(), followup.Shards{Count: followup.DefaultShards, Next: 6}))
	s.staff()
	s.shipATask()
	s.outgrowTheJournal()
	s.holdTasksUp()
	s.deleteThings()
	s.useRequirements()
	s.callOutside()
	s.leaveWorkUnderWay()
	s.leaveTheStreamBehind()
	// Only the functions on AWS write this.
	require.NoError(t, store.New(w.Table).MoveWindowEnd(t.Context(), 0, task.At(s.Clock.Now())))
	return s.credentials
}

func (s *story) keep(holder string, actor harness.Actor) harness.Actor {
	s.credentials[holder] = actor.API.Credential
	return actor
}

func (s *story) atReview(id string, reviewers ...string) {
	s.Create(harness.ID(id), harness.At("review"), harness.Assignee("dev"), harness.Reviewers(reviewers...))
}

func (s *story) staff() {
	s.Agents("dev", "sec", "gone", "again", "leaving")
	s.Agent("ada", policy.Reviewer)
	s.Agent("bob", policy.Approver)
	s.maya = s.keep("maya", s.Person("maya"))
	s.keep("dev", s.Worker("dev"))
	s.keep("sec", s.Worker("sec"))
	require.NoError(s.t, s.Server.Stack.Directory.SaveKeyUses(s.t.Context()))
	s.Push(release)
	s.ForcePush(broken)
}

func (s *story) shipATask() {
	const id = "shipped"
	s.Create(harness.ID(id), harness.Assignee("dev"), harness.Reviewers("ada", "@maya"), func(task *api.NewTask) { task.Description = "Zoë's plan:\r\n限流 🚦" })
	harness.Must(s.API.EditTask(s.t.Context(), id, api.TaskEdit{Title: new("Add rate limits")}))(s.t)
	dev := s.As(s.credentials["dev"])
	dev.Claim(id).End(api.TurnEnd{Handoff: api.Handoff{Summary: "A token bucket.", URL: "https://example.com/pull/1", Revision: "a1"}})
	slow := s.Worker("ada").Claim(id)
	s.maya.RequestChanges(id, "It leaks.")
	slow.Vote("approved", "Too late.")
	dev.Claim(id).HandOff("b2")
	s.maya.Decide(id, "abstained", "Not yet.")
	harness.Must(s.maya.API.Approve(s.t.Context(), id, api.Approval{Revision: "b2"}))(s.t)
	s.Session(id, "ada").Vote("approved", "Fine.")
	s.Session(id, "bob").Vote("approved", "Ship it.")
	s.Reassign(id, "")
}

// outgrowTheJournal makes the texts and rounds that no journal entry encloses.
func (s *story) outgrowTheJournal() {
	long := strings.Repeat("限", 600)
	s.Create(harness.ID("long"), func(task *api.NewTask) { task.Title, task.Description, task.Handoff.Summary = long, long, long })
	for range 9 {
		s.Move("long", "backlog")
		s.Move("long", "work")
	}
}

func (s *story) holdTasksUp() {
	s.Create(harness.ID("overdue"), harness.On("release"), harness.At("audit"))
	s.Replace("overdue", policy.Reviewer, "sec", "@maya")
	s.Clock.Advance(2 * time.Hour)
	s.Sweep()

	s.Create(harness.ID("on-hold"), harness.On("release"))
	dev := s.As(s.credentials["dev"])
	dev.Claim("on-hold").Finish()
	s.Move("on-hold", "build")
	dev.Claim("on-hold").Finish()

	s.Create(harness.ID("stuck"), harness.On("broken"), harness.Reviewers("ada"))
	s.Create(harness.ID("unbound"), harness.On(""))
}

func (s *story) deleteThings() {
	s.atReview("orphaned", "gone", "again", "@nobody")
	s.Deliver()
	s.atReview("deleted")
	s.atReview("reborn")
	s.keep("revoked", s.Worker("gone"))
	s.DeleteAgent("gone")
	s.DeleteAgent("again")
	require.NoError(s.t, s.API.DeleteTask(s.t.Context(), "deleted"))
	require.NoError(s.t, s.API.DeleteTask(s.t.Context(), "reborn"))
	s.Deliver()
	s.Agent("again")
	s.atReview("reborn")
}

func (s *story) useRequirements() {
	ctx := s.t.Context()
	s.keep("noor", s.Person("noor"))
	s.keep("omar", s.Person("omar"))
	s.keep("disabled", s.Person("left"))
	harness.Must(s.API.PutPerson(ctx, "left", api.PersonEdit{Name: new("Léa"), Email: new("lea@example.com"), Logins: map[string]string{"git": "lea"}, Disabled: new(true)}))(s.t)
	harness.Must(s.API.PutGroup(ctx, "backend", []string{"maya", "noor", "left"}))(s.t)
	s.Push(team)

	s.Create(harness.ID("by-groups"), harness.On("team"), harness.At("review"), func(task *api.NewTask) {
		task.Labels, task.Handoff = []string{"Legal"}, api.Handoff{Revision: "c3", Paths: []string{"docs/a.md", "licenses/b.txt"}}
	})
	harness.Must(s.API.Submit(ctx, "by-groups", api.NewSubmission{Handoff: &api.Handoff{Revision: "d4", Paths: []string{"auth/login.go"}}}))(s.t)
	harness.Must(s.maya.API.Approve(ctx, "by-groups", api.Approval{Revision: "d4"}))(s.t)
	s.Clock.Advance(3 * time.Hour)
	s.Sweep()

	s.Create(harness.ID("cancelled"), harness.Assignee("dev"))
	harness.Must(s.API.Cancel(ctx, "cancelled", "Not needed."))(s.t)
}

func (s *story) leaveWorkUnderWay() {
	s.Create(harness.ID("admitted"), harness.On("release"))
	s.Create(harness.ID("queued"), harness.On("release"))
	s.Push(release + "  - id: archived\n")

	s.atReview("at-gate", "ada", "@maya")
	s.maya.Approve("at-gate")
	s.keep("session", s.Session("at-gate", "ada").Actor)

	s.atReview("reworked", "ada", "@maya")
	s.maya.Approve("reworked")
	s.Session("reworked", "ada").Vote("rejected", "No tests.")
	harness.Must(s.maya.API.RequestChanges(s.t.Context(), "reworked", api.ChangeRequest{Comment: "I agree.", Round: 1}))(s.t)
	dev := s.As(s.credentials["dev"])
	s.keep("lapsed run", dev.Claim("reworked").Actor)
	s.Clock.Advance(11 * time.Minute)
	s.Sweep()
	s.keep("run", dev.Claim("reworked").Actor).Send(http.MethodPost, "/tasks/reworked/turn/heartbeat", nil)

	s.Create(harness.ID("staged"), harness.On("team"), harness.Assignee("dev"))
	harness.Must(s.keep("staging run", dev.Claim("staged").Actor).API.HandOff(s.t.Context(), "staged", api.Handoff{Revision: "e5"}))(s.t)
}

func (s *story) leaveTheStreamBehind() {
	s.atReview("unseated", "ada", "sec")
	s.atReview("abandoned", "leaving")
	s.atReview("unsettled", "@maya")
	s.Deliver()

	s.atReview("parked")
	heal := s.Table.Fail(harness.Reads("task#parked"), table.ErrInvalid)
	stop := s.Server.RunBackground(s.t)
	s.Await("a record is parked", func() bool {
		return len(harness.Must(s.Store.Table.Page(s.t.Context(), table.Query{Partition: "parked"}))(s.t).Items) > 0
	})
	stop()
	heal()

	s.Unseat("unseated", policy.Reviewer, "sec")
	heal = s.Table.Fail(harness.Reads("list#member#"), table.ErrInvalid)
	s.DeleteAgent("leaving")
	heal()
	defer s.Table.Fail(harness.Reads("cast#"), table.ErrUnavailable)()
	require.False(s.t, s.maya.Approve("unsettled").TransitionApplied)
}
