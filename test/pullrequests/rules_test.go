package pullrequests

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/internal/policy"
	"quorate/internal/task"
	"quorate/test/harness"
	"quorate/test/testenv"
)

const (
	id       = "pr:git:1"
	twoGates = `
id: gates
steps:
  - id: work
  - id: agents
    gate:
      require:
        - {agents: [tests, style]}
        - {people: [lee], when: {paths: ["licenses/**"], labels: [legal]}}
  - id: people
    gate:
      require:
        - {people: [mira, omar, bo], count: 1}
  - id: done
`
)

// story is a pull request as the reconciler would describe it, which a test changes and then has followed.
type story struct {
	*harness.Local
	task.FollowPullRequest
	t       *testing.T
	workers []harness.Actor
}

func newStory(t *testing.T) *story {
	t.Parallel()
	s := &story{Local: harness.NewLocal(t, testenv.SQLite(t)), t: t}
	s.Agents("tests", "style")
	s.workers = []harness.Actor{s.Worker("tests"), s.Worker("style")}
	for _, person := range []string{"ada", "mira", "omar", "lee"} {
		harness.Must(s.API.PutPerson(t.Context(), person, api.PersonEdit{Logins: map[string]string{"git": person}}))(t)
	}
	s.Push(twoGates)
	s.FollowPullRequest = task.FollowPullRequest{
		Forge: "git", Repository: "acme/shop", Number: 1, URL: "https://git.example.com/1", State: task.Ready, Commit: "A", Base: "main",
		Title: "Add a basket", Paths: []string{"basket.go"}, Authors: []policy.Participant{policy.Person("ada")},
	}
	return s
}

func noText(int64) (string, error) { return "", nil }

// follow also checks that following again changes nothing.
func (s *story) follow() api.Task {
	s.t.Helper()
	first := harness.Must(s.Server.Stack.Engine.FollowPullRequest(s.t.Context(), id, "gates", s.FollowPullRequest, noText))(s.t)
	again := harness.Must(s.Server.Stack.Engine.FollowPullRequest(s.t.Context(), id, "gates", s.FollowPullRequest, noText))(s.t)
	require.Equal(s.t, first.Version, again.Version)
	s.Deliver()
	return s.Task(id)
}

func (s *story) review(person string, approves bool) {
	s.Reviews = append(s.Reviews, task.ForgeReview{ID: int64(len(s.Reviews) + 1), Person: person, Login: person, Approves: approves, Commit: s.Commit, At: 100})
}

func (s *story) agentsApprove() {
	s.t.Helper()
	for _, worker := range s.workers {
		worker.Claim(id).Vote("approved", "Sound.")
	}
}

func (s *story) release() {
	s.t.Helper()
	s.review("mira", true)
	s.follow()
	s.agentsApprove()
	require.EqualValues(s.t, "released", s.follow().Outcome, "an approval waits for the gate that asks for it")
}

func (s *story) releases() bool {
	return harness.Must(s.Server.Stack.Engine.Load(s.t.Context(), id))(s.t).Releases(s.Commit, s.Base)
}

func TestWhatTakesAReleaseBack(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*story)
		step   string
	}{
		"another title":               {func(s *story) { s.Title, s.Body = "Other", "Words" }, "done"},
		"a label that nobody names":   {func(s *story) { s.Labels = []string{"bug", "two\nlines"} }, "done"},
		"a review of another commit":  {func(s *story) { s.review("omar", false); s.Reviews[1].Commit = "Z" }, "done"},
		"a stranger's rejection":      {func(s *story) { s.review("", false) }, "done"},
		"a commit":                    {func(s *story) { s.Commit = "B" }, "agents"},
		"a base":                      {func(s *story) { s.Base = "stable" }, "agents"},
		"a base that was set back":    {func(s *story) { s.BaseSetAt = 200 }, "agents"},
		"a reopening that was missed": {func(s *story) { s.ReopenedAt = 200 }, "agents"},
		"more paths in that commit":   {func(s *story) { s.Paths = []string{"basket.go", "licenses/x"} }, "agents"},
		"a label that a gate names":   {func(s *story) { s.Labels = []string{"Legal"} }, "agents"},
		"a dismissal":                 {func(s *story) { s.Reviews[0].Dismissed = true }, "agents"},
		"a deleted review":            {func(s *story) { s.Reviews = nil }, "agents"},
		"an approver who pushed":      {func(s *story) { s.Authors = append(s.Authors, policy.Person("mira")) }, "agents"},
		"an unknown author":           {func(s *story) { s.UnknownAuthor = true }, "agents"},
		"a request for changes":       {func(s *story) { s.review("omar", false) }, "work"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStory(t)
			s.release()
			c.change(s)
			assert.Equal(t, c.step, s.follow().StepID)
			assert.Equal(t, c.step == "done", s.releases())
		})
	}
}

func TestAnApprovalIsOfTheCommitAndBaseThatItWasFirstSeenWith(t *testing.T) {
	s := newStory(t)
	s.release()
	s.Commit, s.Reviews[0].Commit = "B", "B"
	s.review("omar", true)
	s.BaseSetAt = s.Reviews[1].At
	s.follow()
	s.agentsApprove()
	assert.Equal(t, "people", s.follow().StepID)
}

func TestAPushThatIsFirstSeenWithAClosingInheritsNoApproval(t *testing.T) {
	s := newStory(t)
	s.release()
	s.State, s.Commit = task.Closed, "B"
	s.follow()
	s.State = task.Ready
	s.follow()
	s.agentsApprove()
	assert.Equal(t, "people", s.follow().StepID)
}

func TestADraftsCommitsWaitUntilItIsReady(t *testing.T) {
	s := newStory(t)
	s.release()
	s.State, s.Commit = task.Draft, "B"
	assert.Equal(t, 1, s.follow().Submission.Number)
	assert.False(t, s.releases())
	s.State = task.Ready
	assert.Equal(t, api.Submission{Number: 2, Revision: "B"}, s.follow().Submission)
}

func TestAnAuthorCannotHaveARejectedCommitJudgedAgain(t *testing.T) {
	s := newStory(t)
	s.review("omar", true)
	s.review("mira", false)
	s.review("lee", false)
	require.Equal(t, "work", s.follow().StepID)

	user := s.Person("ada").API
	_, err := user.Submit(t.Context(), id, api.NewSubmission{Handoff: &api.Handoff{Revision: "B"}})
	harness.Refused(t, refusal.Forbidden, err)
	_, err = user.Move(t.Context(), id, api.ManualMove{StepID: "agents"})
	harness.Refused(t, refusal.Forbidden, err)
	_, err = user.EditTask(t.Context(), id, api.TaskEdit{Title: new("Other")})
	harness.Refused(t, refusal.Conflict, err)
	_, err = s.API.Submit(t.Context(), id, api.NewSubmission{Handoff: &api.Handoff{Revision: "B"}})
	harness.Refused(t, refusal.Conflict, err)
	_, err = user.CreateTask(t.Context(), api.NewTask{ID: "pr:git:2", Title: "In its place"})
	harness.Refused(t, refusal.Invalid, err)

	s.Reviews[1].Dismissed = true
	assert.Equal(t, "work", s.follow().StepID)
	s.review("mira", true)
	assert.Equal(t, "work", s.follow().StepID, "Lee objects still")
	s.review("lee", true)
	assert.Equal(t, "agents", s.follow().StepID)
	s.agentsApprove()
	assert.EqualValues(t, "released", s.follow().Outcome)
}

func TestARejectionOnTheBoardOutlastsAnEarlierApprovalOnTheForge(t *testing.T) {
	s := newStory(t)
	s.review("mira", true)
	s.follow()
	s.Person("mira").RequestChanges(id, "On second thoughts, no.")
	assert.Equal(t, "work", s.follow().StepID)
}

func (s *story) remedies(viewer harness.Actor) []api.RemedyAction {
	return harness.Map(viewer.Snapshot(id).Findings[0].Remedies, func(r api.Remedy) api.RemedyAction { return r.Action })
}

func TestOneWhoRejectedACommitCanApproveItAfterAllInQuorate(t *testing.T) {
	s := newStory(t)
	s.Paths = []string{"licenses/x"}
	s.review("lee", false)
	require.Equal(t, "work", s.follow().StepID)
	lee, mira := s.Person("lee"), s.Person("mira")
	assert.Contains(t, s.remedies(lee), api.RemedyApprove)
	assert.NotContains(t, s.remedies(mira), api.RemedyApprove)
	assert.False(t, mira.Approve(id).Counted)
	_, err := lee.API.Approve(t.Context(), id, api.Approval{Revision: "B"})
	harness.Refused(t, refusal.Conflict, err)
	assert.False(t, harness.Must(lee.API.Approve(t.Context(), id, api.Approval{Round: 1}))(t).Counted, "it may be older than the rejection")
	require.Equal(t, "work", s.follow().StepID)

	assert.True(t, lee.Approve(id).Counted)
	assert.Equal(t, "agents", s.follow().StepID, "the review on the forge does not reject it again")
	s.agentsApprove()
	mira.RequestChanges(id, "No.")
	recorded := mira.Approve(id)
	assert.Contains(t, recorded.Note, "judged again")
	assert.False(t, recorded.Counted, "her gate is the second")
	assert.Equal(t, "agents", s.follow().StepID)
}

func TestWhoeverSentACommitBackCanBringItBackUnlessItWasRejected(t *testing.T) {
	s := newStory(t)
	s.follow()
	ada, mira := s.Person("ada"), s.Person("mira")
	bringBack := func(by harness.Actor) error {
		_, err := by.API.Move(t.Context(), id, api.ManualMove{StepID: "agents"})
		return err
	}
	mira.Move(id, "work")
	assert.Contains(t, s.follow().Quorum.Findings[0].Message, "if mira or an admin moves it")
	assert.Contains(t, s.remedies(mira), api.RemedyMove)
	harness.Refused(t, refusal.Forbidden, bringBack(ada))
	require.NoError(t, bringBack(mira))
	mira.Move(id, "work")
	assert.True(t, harness.Must(mira.API.Submit(t.Context(), id, api.NewSubmission{}))(t).Submitted)

	slow := s.workers[0].Claim(id)
	ada.Move(id, "work")
	slow.Vote("rejected", "It leaks.")
	harness.Refused(t, refusal.Forbidden, bringBack(ada))
	assert.Contains(t, s.follow().Quorum.Findings[0].Message, "Only a reopening or an admin")
}

func TestALabelForAReleasedPullRequestIsSentToTheForge(t *testing.T) {
	s := newStory(t)
	s.release()
	_, err := s.API.EditTask(t.Context(), id, api.TaskEdit{Labels: &[]string{"legal"}})
	assert.Contains(t, harness.Refused(t, refusal.Conflict, err), "change them at "+s.URL)
}

func TestANameInACommitWaivesNobodysReview(t *testing.T) {
	s := newStory(t)
	s.Named = []policy.Participant{policy.Agent("tests")}
	s.follow()
	s.workers[1].Claim(id).Vote("approved", "Sound.")
	shown := s.follow()
	assert.Equal(t, "agents", shown.StepID)
	assert.Contains(t, shown.Quorum.Attention, api.Attention{Code: api.AuthorSeated, Participant: "tests"})
}

func TestAUserCannotWaiveAnAgentsReviewOfTheNextCommitByAssigningIt(t *testing.T) {
	s := newStory(t)
	s.release()
	_, err := s.Person("ada").API.Reassign(t.Context(), id, api.Reassignment{AgentID: "tests"})
	harness.Refused(t, refusal.Forbidden, err)
}

func TestAPathThatCannotBeMatchedMakesEveryRequirementApply(t *testing.T) {
	s := newStory(t)
	s.Paths = []string{"basket.go", "odd\\name"}
	assert.True(t, slices.ContainsFunc(s.follow().Quorum.WaitingOn, func(a api.Awaited) bool { return a.Participant == "lee" }))
}

func TestWhileAnAuthorIsUnknownOnlyPeopleWithALoginApprove(t *testing.T) {
	s := newStory(t)
	s.UnknownAuthor = true
	s.follow()
	s.agentsApprove()
	recorded := s.Person("bo").Approve(id)
	assert.False(t, recorded.Counted)
	assert.Contains(t, recorded.Note, "no login")
	assert.True(t, s.Person("omar").Approve(id).TransitionApplied)
}

func TestEachOfAStrangersCommitsWakesNoAgentUntilAPersonSaysSo(t *testing.T) {
	s := newStory(t)
	s.Fork, s.ByStranger = true, true
	assert.Equal(t, []api.Attention{{Code: api.FromStranger}}, s.follow().Quorum.Attention)
	assert.Empty(t, s.Runs(id))
	s.Person("mira").Wake(id, "tests")
	assert.Len(t, s.Runs(id), 2)

	s.Commit = "B"
	s.follow()
	assert.Empty(t, s.Runs(id))
	s.review("mira", true)
	s.follow()
	assert.Len(t, s.Runs(id), 2)
}

func TestAMergeOfAnyOtherCommitIsNoRelease(t *testing.T) {
	for name, before := range map[string]func(*story){"with no task": func(*story) {}, "after a release": (*story).release} {
		t.Run(name, func(t *testing.T) {
			s := newStory(t)
			before(s)
			s.State, s.Commit = task.Merged, "B"
			shown := s.follow()
			assert.EqualValues(t, "cancelled", shown.Outcome)
			assert.Equal(t, []api.Attention{{Code: api.MergedUnreleased}}, shown.Quorum.Attention)
			_, err := s.API.Submit(t.Context(), id, api.NewSubmission{})
			harness.Refused(t, refusal.Conflict, err)
		})
	}
}
