//go:build integration

package pullrequests

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/test/harness"
	"quorate/test/testenv/giteatest"
	"quorate/test/testenv/githubtest"
)

const ownersWorkflow = `
id: pull-request
steps:
  - id: work
  - id: review
    gate:
      pass_if_none_apply: true
      require: [{codeowners: true}]
  - id: done
`

func newOwnedHub(t *testing.T, file string) *hub {
	h := newHub(t)
	h.Push(ownersWorkflow)
	for _, person := range []string{"bo", "cy"} {
		h.register(person, giteatest.User{Login: person})
	}
	h.github.With(func(s *githubtest.State) {
		s.Teams["acme/docs"] = []string{"ada", "bo", "cy", "stranger"}
		if s.User("mira"); file != "" {
			s.Files[".github/CODEOWNERS"] = file
		}
	})
	return h
}

func (h *hub) owners(pr *githubtest.PullRequest) api.Requirement {
	return h.Task(taskOf(pr)).Quorum.Requirements[0]
}

func TestEachChangedPathNeedsOneOfItsOwners(t *testing.T) {
	h := newOwnedHub(t, "*.go @Mira @nobody\n/docs/ @acme/docs\n")
	paths := []string{"a.go", "unowned"}
	for len(paths) < 301 {
		paths = append(paths, fmt.Sprint("docs/", len(paths)))
	}
	pr, _ := h.open(paths...)
	parts := h.owners(pr).AllOf
	require.Len(t, parts, 2)
	assert.Equal(t, "@mira or @nobody", parts[0].Name)
	assert.Equal(t, []string{"bo", "cy"}, parts[1].MayApprove.People)
	assert.Equal(t, "CODEOWNERS names them for docs/10 and 298 other paths; ada had a hand in the work, and may not approve it", parts[1].Why)

	h.github.With(func(s *githubtest.State) { s.Review(pr, "stranger", "APPROVED"); s.Review(pr, "ada", "APPROVED") })
	h.approve(pr, "mira")
	h.requireStatus(pr.Head, "pending", "bo and cy")

	h.approve(pr, "cy")
	h.requireStatus(pr.Head, "success", "")
}

func TestAPushIsJudgedByItsOwnOwners(t *testing.T) {
	h := newOwnedHub(t, "*.go @mira\n")
	pr, _ := h.open("unowned")
	h.requireStatus(pr.Head, "success", "")
	h.github.With(func(s *githubtest.State) { s.Push(pr, "ada", "a.go") })
	h.deliver("pull_request.synchronize", pr)
	h.requireStatus(pr.Head, "pending", "mira")
}

func TestNoSuccessRestsOnOneWhoIsNoLongerAnOwner(t *testing.T) {
	h := newOwnedHub(t, "*.go @mira\n/docs/ @acme/docs\n")
	pr, _ := h.open("a.go", "docs/a")
	h.approve(pr, "bo")
	h.github.With(func(s *githubtest.State) { s.Teams["acme/docs"] = []string{"cy"} })
	h.approve(pr, "mira")
	h.requireStatus(pr.Head, "pending", "Waiting for cy")

	// An approval on the board passes the gate before the forge is read.
	h.github.With(func(s *githubtest.State) { s.Files[".github/CODEOWNERS"] = "*.go @mira\n/docs/ @bo\n" })
	require.True(t, h.Person("cy").Approve(taskOf(pr)).TransitionApplied)
	h.settle()
	assert.ElementsMatch(t, []string{"bo", "mira"}, h.Task(taskOf(pr)).Release.ApprovedBy, "it was judged again, by its present owners")

	round := h.Task(taskOf(pr)).Round
	h.github.With(func(s *githubtest.State) { s.Files[".github/CODEOWNERS"] = "* @mira @cy\n" })
	h.deliver("pull_request.labeled", pr)
	assert.Equal(t, round, h.Task(taskOf(pr)).Round, "a change that leaves it approved voids nothing")
}

func TestAnEmptyListOfFilesWaivesNoOwner(t *testing.T) {
	h := newOwnedHub(t, "*.go @mira\n")
	pr, _ := h.open()
	h.requireStatus(pr.Head, "pending", "no changed file")

	h.github.With(func(*githubtest.State) { pr.Files = []object{{"filename": "a.go", "status": "added"}} })
	h.sweep()
	h.requireStatus(pr.Head, "pending", "mira")
	h.approve(pr, "mira")
	h.requireStatus(pr.Head, "success", "")
}

func TestAnOwnerWhoIsDisabledNoLongerCounts(t *testing.T) {
	h := newOwnedHub(t, "*.go @mira\n/docs/ @acme/docs\n")
	pr, _ := h.open("a.go", "docs/a")
	h.approve(pr, "bo")
	harness.Must(h.API.PutPerson(t.Context(), "bo", api.PersonEdit{Logins: map[string]string{"git": "bo"}, Disabled: new(true)}))(t)
	h.approve(pr, "mira")
	h.requireStatus(pr.Head, "pending", "cy")
}

func TestOwnersWhoCannotBeFoundFailClosedUntilTheyAreMended(t *testing.T) {
	h := newOwnedHub(t, "")
	pr, _ := h.open("a.go")
	h.requireStatus(pr.Head, "pending", "the base branch has none of .github/CODEOWNERS, CODEOWNERS, docs/CODEOWNERS")

	h.github.With(func(s *githubtest.State) { s.Files["CODEOWNERS"] = "* @acme/gone dee@example.com" })
	h.sweep()
	h.requireStatus(pr.Head, "pending", "no person in Quorate has such a login")
	assert.Equal(t, api.Unmeetable, h.owners(pr).State)

	harness.Must(h.API.PutPerson(t.Context(), "dee", api.PersonEdit{Email: new("Dee@example.com"), Logins: map[string]string{"git": "dee"}}))(t)
	h.sweep()
	h.approve(pr, "dee")
	h.requireStatus(pr.Head, "success", "")

	h.github.Refuse("repos/get-content", githubtest.Refusal{Status: http.StatusBadGateway})
	pr, _ = h.open("b.go")
	h.requireStatus(pr.Head, "pending", "could not read")
}

func TestATaskThatIsNoPullRequestsHasNoOwners(t *testing.T) {
	h := newOwnedHub(t, "")
	require.Equal(t, http.StatusCreated, h.Send(http.MethodPost, "/tasks", object{"id": "plain", "title": "Plain", "workflow_id": "pull-request", "step_id": "review"}).Status)
	owners := h.Task("plain").Quorum.Requirements[0]
	assert.Equal(t, api.Unmeetable, owners.State)
	assert.Contains(t, owners.Why, "the task is no pull request's")
}

func TestOnGiteaTheBasesFileNamesTheOwners(t *testing.T) {
	s := newShop(t)
	s.Push(ownersWorkflow)
	s.mira.Do(t, "DELETE "+s.path+"/branch_protections/main", nil, nil)
	owners := func(login string) string { return base64.StdEncoding.EncodeToString([]byte(".* @" + login)) }
	s.mira.Do(t, "POST "+s.path+"/contents/.gitea/CODEOWNERS", object{"content": owners(s.mira.Login)}, nil)
	var made struct{ Commit struct{ SHA string } }
	s.ada.Do(t, "POST "+s.path+"/contents/CODEOWNERS", object{"content": owners(s.ada.Login), "new_branch": "mine"}, &made)
	p := s.propose(s.ada, "Own everything", "mine", made.Commit.SHA)
	p.hint()
	p.requireStatus("pending", "Waiting for mira")
	p.review(s.mira, "APPROVED", "")
	p.hint()
	p.requireStatus("success", "")
}
