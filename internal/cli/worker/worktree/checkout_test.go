package worktree

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"quorate/internal/api"
	"quorate/internal/policy"
)

func TestEveryTaskIDHasABranchOfItsOwn(t *testing.T) {
	m := newMachine(t)
	ids := []string{"a", "A", "a b", "a-b", "--force", "a..b", "a.lock", "@{-1}", "HEAD", "main", "*:[~^", "$(touch x)", "日本", "中国", strings.Repeat("𠀀", 128)}
	var all errgroup.Group
	trees := make([]*Tree, len(ids))
	for i, id := range ids {
		all.Go(func() (err error) {
			trees[i], err = m.try(id, policy.Runner, "")
			return err
		})
	}
	require.NoError(t, all.Wait())
	branches := map[string]bool{}
	for i, tree := range trees {
		branches[strings.ToLower(m.in(tree, fmt.Sprintf("touch own%d; git branch --show-current", i)))] = true
		all.Go(func() error {
			_, err := tree.Close(true)
			return err
		})
	}
	require.NoError(t, all.Wait())
	assert.Len(t, branches, len(ids))
	for i, tree := range trees {
		assert.Equal(t, []string{"file", fmt.Sprint("own", i)}, m.files(tree.Branch()))
	}
	m.assertCleared()
}

func TestAReviewerGetsExactlyTheRevision(t *testing.T) {
	m := newMachine(t)
	first := m.work("t", "", "echo judged > file")
	second := m.work("t", first, "echo later > file")
	m.user("git replace " + first + " " + second + "; git update-ref refs/heads/" + first + " " + second + "; git sparse-checkout set --no-cone nothing")

	tree := m.checkOut("t", policy.Reviewer, first)
	assert.Equal(t, "judged\n"+first, m.in(tree, "cat file; git rev-parse HEAD; git branch --show-current; touch notes"))
	assert.Contains(t, tree.Instructions(), "git diff "+m.user("git rev-parse main")+" HEAD")
	left, err := tree.Close(true)
	require.NoError(t, err)
	assert.Equal(t, second, m.user("git rev-parse quorate/t"))
	assert.Equal(t, []string{left}, m.kept())
	m.assertCleared()
}

func TestARevisionThatNamesNoOneCommitIsRefused(t *testing.T) {
	m := newMachine(t)
	head := m.user("git tag -am Tag v1; git rev-parse HEAD")
	others := strings.Fields(m.user("git rev-parse v1 HEAD^{tree}"))
	for _, revision := range append(others, "main", "HEAD", ":/First", "--orphan=x", head[:12], head+"~0", head+"\n", strings.Repeat("0", 40), strings.Repeat("a", 64)) {
		for _, role := range []policy.Role{policy.Runner, policy.Reviewer} {
			_, err := m.try("t", role, revision)
			require.ErrorIs(t, err, ErrBadRevision, revision)
		}
	}
	_, err := m.try("t", policy.Reviewer, "")
	require.ErrorContains(t, err, "no revision")
	m.assertCleared()
}

func TestARunnerStartsFromWorkThatWasSubmittedFromOutside(t *testing.T) {
	m := newMachine(t)
	earlier := m.work("t", "", "touch earlier")
	submitted := m.user("touch submitted; git add .; git commit -qm Outside; git rev-parse HEAD")
	assert.Equal(t, []string{"file", "rework", "submitted"}, m.files(m.work("t", submitted, "touch rework")))
	assert.Equal(t, []string{earlier}, m.kept())
}

func TestARunnerWaitsForTheTasksLastRunnerToLeave(t *testing.T) {
	m := newMachine(t)
	first := m.checkOut("t", policy.Runner, "")
	m.in(first, "touch first")
	ctx, cancel := context.WithTimeout(t.Context(), time.Second/2)
	defer cancel()
	_, err := m.CheckOut(ctx, &api.Turn{Run: api.Run{TaskID: "t", Role: policy.Runner}})
	require.ErrorIs(t, err, context.DeadlineExceeded)

	_, err = first.Close(false)
	require.NoError(t, err)
	assert.Equal(t, []string{"file", "first", "second"}, m.files(m.work("t", "", "touch second")))
}

func TestMachinesShareWorkThroughARemote(t *testing.T) {
	t.Parallel()
	origin := start(t, firstCommit, "")
	here, there := start(t, "git clone -q "+origin.Dir+" .", "origin"), start(t, "git clone -q "+origin.Dir+" .", "origin")
	origin.user("touch merged; git add .; git commit -qm Merged")

	first := here.work("t", "", "touch a")
	assert.Equal(t, "a\nfile\nmerged", there.in(there.checkOut("t", policy.Reviewer, first), "ls"), "a task starts from the remote's HEAD")
	rewritten := there.work("t", first, "touch b; git add b; git commit -q --amend -m Rewritten")
	last := here.work("t", rewritten, "touch c; git add c; git commit -qm Mine; git push -q origin HEAD; touch d")
	assert.Equal(t, []string{"a", "b", "c", "d", "file", "merged"}, origin.files("quorate/t"))
	assert.NoFileExists(t, here.gitDir+"/FETCH_HEAD")

	tree := here.checkOut("t", policy.Runner, last)
	rival := there.work("t", last, "touch rival")
	here.in(tree, "git commit -q --amend -m Again")
	commit, err := tree.Close(true)
	require.NoError(t, err)
	require.ErrorContains(t, tree.Push(t.Context(), commit), "was not pushed")
	assert.Equal(t, rival, origin.user("git rev-parse quorate/t"))

	outside := origin.user("git switch -qc feature; git commit -qm Outside --allow-empty; git rev-parse HEAD; git switch -q main")
	assert.Equal(t, outside, there.checkOut("other", policy.Reviewer, outside).Start)
	_, err = there.try("other", policy.Reviewer, strings.Repeat("1", 40))
	require.ErrorIs(t, err, ErrBadRevision)
}

func TestATaskThatTheUserIsReadingIsNoPartOfTheNext(t *testing.T) {
	m := newMachine(t)
	m.work("read", "", "touch unreviewed")
	main := m.user("touch merged; git add .; git commit -qm Merged; git rev-parse HEAD; git switch -q --detach quorate/read")

	next := m.work("next", "", "touch new")
	assert.Equal(t, []string{"file", "merged", "new"}, m.files(next))
	assert.Contains(t, m.checkOut("next", policy.Reviewer, next).Instructions(), "git diff "+main+" HEAD")
}

func TestAWorkerThatStartsDetachedKeepsToThatCommit(t *testing.T) {
	t.Parallel()
	m := start(t, firstCommit+"; git branch quorate/earlier; git switch -q --detach", "")
	m.user("git switch -q --detach " + m.work("read", "", "touch unreviewed"))
	assert.Equal(t, []string{"file", "new"}, m.files(m.work("next", "", "touch new")))
}

func TestAReviewerIsToldWhenThereAreNoChanges(t *testing.T) {
	m := newMachine(t)
	assert.Contains(t, m.checkOut("t", policy.Reviewer, m.work("t", "", "true")).Instructions(), "adds nothing")
}
