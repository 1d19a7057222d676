//go:build integration

package pullrequests

import (
	"bytes"
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/settings"
	"quorate/test/harness"
	"quorate/test/testenv/giteatest"
	"quorate/test/testenv/githubtest"
)

// hub is a shop on the stand-in for GitHub, which Quorate calls as an App.
type hub struct {
	*shop
	github *githubtest.Server
}

func newHub(t *testing.T) *hub {
	t.Parallel()
	h := &hub{&shop{t: t, name: githubtest.Repository, ada: giteatest.User{Login: "ada"}, mira: giteatest.User{Login: "mira"}}, githubtest.Start(t)}
	h.serve(settings.Forge{
		Type: settings.GitHub, URL: h.github.URL, AppID: githubtest.AppID, PrivateKey: settings.Secret(githubtest.PrivateKey()), WebhookSecret: githubtest.WebhookSecret,
	})
	return h
}

// deliver sends one of GitHub's published webhooks, and returns the calls that come of it.
func (h *hub) deliver(example string, pr *githubtest.PullRequest) []string {
	h.t.Helper()
	h.github.Calls()
	header, body := githubtest.Hook(h.t, example, pr.Number)
	request := harness.Must(http.NewRequest(http.MethodPost, h.Server.URL+"/hooks/git", bytes.NewReader(body)))(h.t)
	request.Header = header
	response, err := http.DefaultClient.Do(request)
	require.NoError(h.t, err)
	defer response.Body.Close()
	require.Equal(h.t, http.StatusAccepted, response.StatusCode)
	h.settle()
	return h.github.Calls()
}

func (h *hub) open(paths ...string) (pr *githubtest.PullRequest, calls []string) {
	h.github.With(func(s *githubtest.State) { pr = s.Open("ada", paths...) })
	return pr, h.deliver("pull_request.opened", pr)
}

func (h *hub) approve(pr *githubtest.PullRequest, login string) []string {
	h.github.With(func(s *githubtest.State) { s.Review(pr, login, "APPROVED") })
	return h.deliver("pull_request_review.submitted", pr)
}

func taskOf(pr *githubtest.PullRequest) string { return fmt.Sprint("pr:git:", 1000+pr.Number) }

func (h *hub) checkerApproves(pr *githubtest.PullRequest) {
	h.checker.Claim(taskOf(pr)).Vote("approved", "Sound.")
	h.settle()
}

func (h *hub) requireStatus(commit, state, saying string) {
	h.t.Helper()
	var latest []object
	h.github.With(func(s *githubtest.State) { latest = s.Latest(commit) })
	require.Len(h.t, latest, 1, h.Logs)
	require.Subset(h.t, latest[0], object{"context": "quorate/main", "state": state}, h.Logs)
	require.Contains(h.t, latest[0]["description"], saying)
}

func TestAPullRequestAndItsMergeGroupOnGitHub(t *testing.T) {
	h := newHub(t)
	other, _ := h.open("other.go")
	pr, calls := h.open("basket.go")
	t.Log("opened:", len(calls), calls)
	assert.LessOrEqual(t, len(calls), 10)
	h.requireStatus(pr.Head, "pending", "checker")

	h.checkerApproves(pr)
	calls = h.approve(pr, "mira")
	t.Log("released:", len(calls), calls)
	assert.LessOrEqual(t, len(calls), 10)
	h.requireStatus(pr.Head, "success", "")

	h.github.With(func(s *githubtest.State) { s.Queue = []*githubtest.PullRequest{pr, other} })
	calls = h.deliver("merge_group.checks_requested", pr)
	t.Log("two merge groups:", len(calls), calls)
	assert.LessOrEqual(t, len(calls), 6)
	h.requireStatus(pr.QueueCommit(), "success", "")
	h.requireStatus(other.QueueCommit(), "pending", "not released")

	h.github.With(func(*githubtest.State) { pr.Reviews[0]["state"] = "DISMISSED" })
	h.deliver("pull_request_review.dismissed", pr)
	h.requireStatus(pr.Head, "pending", "")
	h.requireStatus(pr.QueueCommit(), "pending", "not released")
	h.github.With(func(*githubtest.State) { assert.Len(t, pr.Comments, 1) })
}

func TestAnApprovalThatGitHubMovesCountsForNoLaterCommit(t *testing.T) {
	h := newHub(t)
	for _, seenBefore := range []bool{true, false} {
		pr, _ := h.open("basket.go")
		h.github.With(func(s *githubtest.State) { s.Review(pr, "mira", "APPROVED") })
		if seenBefore {
			h.deliver("pull_request_review.submitted", pr)
		}
		h.github.With(func(s *githubtest.State) {
			s.Push(pr, "ada", "more.go")
			pr.Reviews[0]["commit_id"] = pr.Head
		})
		h.deliver("pull_request.synchronize", pr)
		h.checkerApproves(pr)
		h.requireStatus(pr.Head, "pending", "maintainers")

		h.approve(pr, "mira")
		h.requireStatus(pr.Head, "success", "")
	}
}

func TestAReleaseIntoABaseThatDiffersByCaseAloneIsNoSuccess(t *testing.T) {
	h := newHub(t)
	first, _ := h.open("basket.go")
	var second *githubtest.PullRequest
	h.github.With(func(s *githubtest.State) {
		second = s.Open("ada", "basket.go")
		second.Head, second.Base, second.Commits, second.Activity = first.Head, "Main", first.Commits, first.Activity
	})
	state := func() (state any) {
		h.github.With(func(s *githubtest.State) { state = s.Latest(first.Head)[0]["state"] })
		return state
	}
	h.approve(second, "mira")
	h.checkerApproves(second)
	require.EqualValues(t, "released", h.Task(taskOf(second)).Outcome)
	assert.Equal(t, "pending", state())

	h.approve(first, "mira")
	h.checkerApproves(first)
	assert.Equal(t, "success", state())
}

func TestDeletingATaskWithdrawsItsSuccessAtOnce(t *testing.T) {
	h := newHub(t)
	pr, _ := h.open("basket.go")
	h.checkerApproves(pr)
	h.approve(pr, "mira")
	h.requireStatus(pr.Head, "success", "")

	require.NoError(t, h.API.DeleteTask(t.Context(), taskOf(pr)))
	h.settle()
	h.requireStatus(pr.Head, "pending", "checker")
}

func TestAMergeThatNoWebhookToldOfIsRecordedHoweverLongAgoAndFarDownTheList(t *testing.T) {
	h := newHub(t)
	var unseen *githubtest.PullRequest
	h.github.With(func(s *githubtest.State) {
		earlier := s.Open("ada", "before.go")
		earlier.Closed, earlier.Merged = true, true
	})
	h.sweep()
	h.github.With(func(s *githubtest.State) {
		unseen = s.Open("ada", "basket.go")
		unseen.Closed, unseen.Merged = true, true
		for range 100 {
			s.Open("ada").Closed = true
		}
	})
	h.Clock.Advance(48 * time.Hour)
	h.github.Refuse("pulls/get", githubtest.Refusal{Status: http.StatusBadGateway})
	h.sweep()
	h.github.Refuse("pulls/get", githubtest.Refusal{})
	h.sweep()
	tasks := h.Tasks(api.TaskFilter{})
	require.Len(t, tasks, 1, "what was merged before Quorate came is left alone")
	assert.Equal(t, []api.Attention{{Code: api.MergedUnreleased}}, h.Task(taskOf(unseen)).Quorum.Attention)

	h.github.Calls()
	h.sweep()
	assert.Equal(t, []string{"pulls/list"}, h.github.Calls())
}

func TestSweepsOfAChangedRepositoryCheckItsPendingStatusesInTurn(t *testing.T) {
	h := newHub(t)
	var all []*githubtest.PullRequest
	for range 11 {
		pr, _ := h.open("basket.go")
		all = append(all, pr)
	}
	h.sweep()
	h.github.With(func(s *githubtest.State) {
		for _, pr := range all {
			s.Statuses[pr.Head] = append(s.Statuses[pr.Head], object{"context": "quorate/main", "state": "success"})
		}
	})
	for _, want := range []int{1, 0} {
		h.github.With(func(s *githubtest.State) { s.Open("ada").Closed = true })
		h.sweep()
		h.github.With(func(s *githubtest.State) {
			assert.Len(t, slices.DeleteFunc(slices.Clone(all), func(pr *githubtest.PullRequest) bool { return s.Latest(pr.Head)[0]["state"] != "success" }), want)
		})
	}
}

func TestTheRunnerIsGivenARejectionsCommentsOnLines(t *testing.T) {
	h := newHub(t)
	harness.Must(h.API.AddAgent(t.Context(), api.NewAgent{ID: "coder", Logins: map[string]string{"git": "coder"}}))(t)
	var pr *githubtest.PullRequest
	h.github.With(func(s *githubtest.State) {
		pr = s.Open("coder", "a.txt")
		reviewWithALineComment(s, pr, "COMMENTED")
		reviewWithALineComment(s, pr, "CHANGES_REQUESTED")
	})
	h.deliver("pull_request.opened", pr)
	feedback := h.Worker("coder").Claim(taskOf(pr)).TaskContext().Feedback
	require.Len(t, feedback, 1)
	assert.Equal(t, "Read it.\n\na.txt, line 1:\nCHANGES_REQUESTED", feedback[0].Comment)
}
