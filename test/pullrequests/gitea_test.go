//go:build integration

package pullrequests

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/test/binary"
	"quorate/test/harness"
)

func TestGiteaMergesOnlyTheCommitThatWasReleased(t *testing.T) {
	s := newShop(t)
	p := s.open(s.ada, "WIP: Add a basket", "basket.go")
	p.hint()
	p.requireStatus("pending", "ready")
	assert.Empty(t, s.Tasks(api.TaskFilter{}), "a draft has no task")

	p.edit(object{"title": "Add a basket"})
	assert.LessOrEqual(t, len(s.callsDuring(p.hint)), 10)
	p.requireStatus("pending", "Waiting for checker and group maintainers")
	assert.Contains(t, p.comment(), "| Security | skipped |")
	assert.Equal(t, []string{"basket.go"}, p.task().Handoff.Paths)
	p.review(s.ada, "COMMENT", "Please look.")
	assert.False(t, p.merges())

	p.checkerApproves("Ask @" + s.ada.Login + "\n```\n# about this")
	assert.Contains(t, p.comment(), "````text\nAsk @"+s.ada.Login+"\n```\n# about this\n````")
	p.review(s.mira, "APPROVED", "")
	p.hint()
	p.requireStatus("success", "released, with the approval of checker and mira")

	p.edit(object{"title": "Add a cart", "body": "Renamed."})
	p.hint()
	p.requireStatus("success", "")

	released := p.head
	p.push(s.ada, "auth/login.go")
	assert.LessOrEqual(t, len(s.callsDuring(p.hint)), 10)
	p.requireStatus("pending", "group security")
	state, _ := s.statusOf(released, "quorate/main")
	assert.Equal(t, "pending", state, "a push back would find no success")
	assert.Equal(t, "Add a cart", p.task().Title)
	assert.False(t, p.merges())

	p.release()
	require.True(t, p.merges())
	p.hint()
	task := p.task()
	assert.Equal(t, "merged", task.PullRequest.State)
	assert.Equal(t, p.head, task.Release.Revision)
	assert.Empty(t, task.Quorum.Attention)
}

func TestTheSweepMakesUpForLostHintsAndCostsLittle(t *testing.T) {
	s := newShop(t)
	p := s.open(s.ada, "Add a basket", "basket.go")
	s.sweep()
	p.requireStatus("pending", "Waiting")
	s.sweep()
	s.sweep()
	assert.Len(t, s.callsDuring(s.sweep), 1)

	p.checkerApproves("Sound.")
	review := p.review(s.mira, "APPROVED", "")
	s.sweep()
	p.requireStatus("success", "")
	s.sweep()
	s.sweep()
	assert.Len(t, s.callsDuring(s.sweep), 3)

	s.ada.Do(t, "POST "+s.path+"/statuses/"+p.head, object{"context": "quorate/main", "state": "failure"}, nil)
	s.sweep()
	p.requireStatus("success", "")

	s.mira.Do(t, fmt.Sprint("POST ", p.address, "/reviews/", review, "/dismissals"), object{"message": "Too soon."}, nil)
	s.sweep()
	p.requireStatus("pending", "group maintainers")

	p.edit(object{"state": "closed"})
	s.sweep()
	assert.EqualValues(t, "cancelled", p.task().Outcome)
	s.sweep() // Quorate's own comment is a change.
	assert.Len(t, s.callsDuring(s.sweep), 1)

	unseen := s.open(s.ada, "Behind its back", "unseen.go")
	s.ada.Do(t, "POST "+s.path+"/statuses/"+unseen.head, object{"context": "quorate/main", "state": "success"}, nil)
	require.True(t, unseen.merges())
	s.sweep()
	assert.Equal(t, []api.Attention{{Code: api.MergedUnreleased}}, unseen.task().Quorum.Attention)
}

func TestTheSweepReadsEveryPagePastOnesWhoseBranchesAreGone(t *testing.T) {
	s := newShop(t)
	s.sweep()
	first, second := s.open(s.ada, "First", "first.go"), s.open(s.ada, "Second", "second.go")
	fork := "/repos/" + s.ada.Login + "/Shop"
	s.ada.Do(t, "POST "+s.path+"/forks", object{}, nil)
	s.mira.Do(t, "POST "+s.path+"/branches", object{"new_branch_name": "stable", "old_ref_name": "main"}, nil)
	gone := s.propose(s.ada, "From a fork", s.ada.Login+":idea", s.commit(s.ada, fork, "idea", "idea.go", true))
	gone.edit(object{"base": "stable"})
	gone.edit(object{"state": "closed"})
	s.ada.Do(t, "DELETE "+fork, nil, nil)
	s.mira.Do(t, "DELETE "+s.path+"/branches/stable", nil, nil)

	s.interceptWith(func(_ http.ResponseWriter, r *http.Request) bool {
		if strings.HasSuffix(r.URL.Path, "/pulls") {
			r.URL.RawQuery = strings.Replace(r.URL.RawQuery, "limit=50", "limit=1", 1)
		}
		return false
	})
	calls := s.callsDuring(s.sweep)
	first.requireStatus("pending", "Waiting")
	second.requireStatus("pending", "Waiting")
	assert.Len(t, slices.DeleteFunc(calls, func(call string) bool { return !strings.HasSuffix(call, "/pulls") }), 6, "three recent ones, and two open ones both ways")
}

func TestHintsAreSignedAndMayRepeatOrComeLate(t *testing.T) {
	s := newShop(t)
	p := s.open(s.ada, "Add a basket", "basket.go")
	assert.Empty(t, s.callsDuring(func() {
		assert.Equal(t, http.StatusUnauthorized, s.sendHook("/hooks/git", "pull_request", "", p.hintBody()))
		assert.Equal(t, http.StatusUnauthorized, s.sendHook("/hooks/git", "pull_request", "another", p.hintBody()))
		assert.Equal(t, http.StatusNotFound, s.sendHook("/hooks/other", "pull_request", secret, p.hintBody()))
		assert.Equal(t, http.StatusBadRequest, s.sendHook("/hooks/git", "pull_request", secret, "payload=form"))
		assert.Equal(t, http.StatusAccepted, s.sendHook("/hooks/git", "pull_request", secret, strings.Replace(p.hintBody(), "Shop", "other", 1)))
		s.settle()
	}))

	assert.LessOrEqual(t, len(s.callsDuring(func() {
		for range 5 {
			s.sendHook("/hooks/git", "pull_request", secret, p.hintBody())
		}
		s.settle()
	})), 10, "one read serves every hint that came before it")

	p.release()
	first, trail := p.head, len(s.Activity(p.taskID()))
	p.hint()
	assert.Len(t, s.Activity(p.taskID()), trail)

	p.push(s.ada, "more.go")
	late := fmt.Sprintf(`{"repository": {"full_name": %q}, "pull_request": {"number": %d, "head": {"sha": %q}}, "review": {"type": "pull_request_review_approved"}}`, s.name, p.Number, first)
	s.sendHook("/hooks/git", "pull_request_approved", secret, late)
	s.settle()
	p.requireStatus("pending", "group maintainers")
	assert.Equal(t, p.head, p.task().Submission.Revision)
}

func TestWhateverCannotBeReadLeavesTheStatusPendingUntilItCan(t *testing.T) {
	s := newShop(t)
	p := s.open(s.ada, "Add a basket", "basket.go")
	p.release()
	answering := func(suffix string, status int, header, value, body string) {
		s.interceptWith(func(w http.ResponseWriter, r *http.Request) bool {
			if !strings.HasSuffix(r.URL.Path, suffix) {
				return false
			}
			w.Header().Set(header, value)
			w.WriteHeader(status)
			_, _ = io.WriteString(w, body)
			return true
		})
	}
	recovers := func(after time.Duration) {
		t.Helper()
		s.interceptWith(nil)
		s.Clock.Advance(after)
		s.settle()
		p.requireStatus("success", "")
	}

	for _, list := range []string{fmt.Sprint("/pulls/", p.Number), "/reviews", "/files", "/commits", "/timeline", "/pulls"} {
		answering(list, http.StatusBadGateway, "Content-Type", "text/html", "<p>Down")
		p.hint()
		p.requireStatus("pending", "could not read")
		recovers(time.Minute)
	}
	answering("/files", http.StatusOK, "X-Total-Count", "1", `[{"filename": "docs/a", "contents_url": "/a?ref=older"}]`)
	p.hint()
	p.requireStatus("pending", "catch up")
	recovers(time.Minute)

	answering("/files", http.StatusOK, "X-Total-Count", "3001", "[]")
	p.hint()
	p.requireStatus("pending", "too large")
	s.interceptWith(nil)
	p.hint()
	p.requireStatus("success", "")

	p.push(s.ada, "more.go")
	p.hint()
	p.review(s.mira, "APPROVED", "")
	p.hint()
	answering("", http.StatusTooManyRequests, "Retry-After", "600", "")
	p.checkerApproves("Sound.")
	assert.Empty(t, s.callsDuring(p.hint), "a rate limit is waited out")
	p.requireStatus("pending", "Waiting for checker")
	recovers(time.Hour)
}

func TestAStatusBelongsToEveryPullRequestWithItsCommit(t *testing.T) {
	s := newShop(t)
	first := s.open(s.ada, "Add a basket", "basket.go")
	first.release()
	s.ada.Do(t, "POST "+s.path+"/branches", object{"new_branch_name": "again", "old_ref_name": first.branch}, nil)
	second := s.propose(s.ada, "The same again", "again", first.head)
	second.hint()
	first.hint()
	first.requireStatus("pending", "Pull request 2 has this commit too")
	second.edit(object{"state": "closed"})
	second.hint()
	first.requireStatus("success", "")

	first.edit(object{"state": "closed"})
	first.hint()
	first.requireStatus("pending", "closed")
	assert.EqualValues(t, "cancelled", first.task().Outcome)
	first.edit(object{"state": "open"})
	first.hint()
	first.checkerApproves("Still sound.")
	first.requireStatus("success", "checker and mira")

	s.mira.Do(t, "POST "+s.path+"/branches", object{"new_branch_name": "stable", "old_ref_name": "main"}, nil)
	first.edit(object{"base": "stable"})
	first.edit(object{"base": "main"})
	first.hint()
	first.checkerApproves("Sound again.")
	first.requireStatus("pending", "group maintainers")
}

func TestAForgedStatusIsPutRightAndAMergeUnderItIsRecorded(t *testing.T) {
	s := newShop(t)
	p := s.open(s.ada, "Add a basket", "basket.go")
	p.hint()
	forge := func() {
		s.ada.Do(t, "POST "+s.path+"/statuses/"+p.head, object{"context": "quorate/main", "state": "success"}, nil)
	}
	statusHook := func() {
		s.sendHook("/hooks/git", "status", secret, fmt.Sprintf(`{"repository": {"full_name": %q}, "context": "quorate/main", "sha": %q}`, s.name, p.head))
		s.settle()
	}
	forge()
	statusHook()
	p.requireStatus("pending", "Waiting")
	assert.Len(t, s.callsDuring(statusHook), 1, "the hook for Quorate's own status leads no further")

	forge()
	require.True(t, p.merges())
	p.hint()
	assert.Equal(t, []api.Attention{{Code: api.MergedUnreleased}}, p.task().Quorum.Attention)
	assert.Contains(t, p.comment(), "without a release")
	assert.Empty(t, harness.Must(s.API.Cancel(t.Context(), p.taskID(), "An outage."))(t).Quorum.Attention)
}

func TestOnlyTheAccountThatALoginWasTiedToReviews(t *testing.T) {
	s := newShop(t)
	stranger := s.gitea.NewUser(t, "stranger")
	fork := "/repos/" + stranger.Login + "/Shop"
	stranger.Do(t, "POST "+s.path+"/forks", object{}, nil)
	p := s.propose(stranger, "From outside", stranger.Login+":idea", s.commit(stranger, fork, "idea", "idea.go", true))
	p.hint()
	p.requireStatus("pending", "stranger's fork")
	assert.Empty(t, s.checker.Inbox())

	p.review(s.ada, "REQUEST_CHANGES", "No.")
	p.hint()
	p.requireStatus("failure", "rejected by ada")

	login := s.ada.Login
	s.gitea.Admin.Do(t, "POST /admin/users/"+login+"/rename", object{"new_username": login + "-renamed"}, nil)
	impostor := s.gitea.NewUser(t, "impostor")
	s.gitea.Admin.Do(t, "POST /admin/users/"+impostor.Login+"/rename", object{"new_username": login}, nil)
	p.review(impostor, "APPROVED", "")
	p.hint()
	p.requireStatus("failure", "")
	assert.Contains(t, p.comment(), "Reviews by "+login+" count for nothing")

	s.register("twin", s.mira)
	p.review(s.mira, "APPROVED", "")
	p.hint()
	p.requireStatus("pending", "is both mira's and twin's")
	harness.Must(s.API.PutPerson(t.Context(), "twin", api.PersonEdit{Logins: map[string]string{"git": "nobody"}}))(t)

	p.review(s.ada, "APPROVED", "After all.")
	p.hint()
	p.checkerApproves("Sound.")
	p.requireStatus("success", "")
}

func TestAStrangerWhoNeedsNoForkWakesNoAgent(t *testing.T) {
	s := newShop(t)
	stranger := s.gitea.NewUser(t, "stranger")
	remote := strings.Replace(s.gitea.URL, "//", "//"+stranger.Login+":"+stranger.Token+"@", 1) + "/" + s.name
	result := binary.Shell{Dir: t.TempDir()}.With("HOME="+t.TempDir()).Script(t, "git clone -q "+remote+` . && echo idea >idea.go && git add . &&
		git -c user.name=Eve -c user.email=eve@example.com commit -qm Idea && git push -q origin HEAD:refs/for/main -o topic=idea && git rev-parse HEAD`).Wait()
	require.Zero(t, result.Code, result.Stderr)

	p := &pull{shop: s, Number: 1, head: strings.TrimSpace(result.Stdout)}
	p.hint()
	p.requireStatus("pending", "stranger's fork")
	assert.Empty(t, s.checker.Inbox())
}

func TestAStrangersPushToAKnownPersonsForkWakesNoAgent(t *testing.T) {
	s := newShop(t)
	stranger, fork := s.gitea.NewUser(t, "stranger"), "/repos/"+s.ada.Login+"/Shop"
	s.ada.Do(t, "POST "+s.path+"/forks", object{}, nil)
	s.ada.Do(t, "PUT "+fork+"/collaborators/"+stranger.Login, object{"permission": "write"}, nil)
	p := s.propose(s.ada, "From a fork", s.ada.Login+":idea", s.commit(s.ada, fork, "idea", "idea.go", true))
	p.hint()
	assert.Len(t, s.checker.Inbox(), 1)

	p.head = s.commit(stranger, fork, "idea", "more.go", false)
	p.awaitPush()
	p.hint()
	p.requireStatus("pending", "stranger's fork")
	assert.Empty(t, s.checker.Inbox())
}
