package worktree

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/policy"
)

func TestWhatARunnerLeavesIsOnTheTasksBranch(t *testing.T) {
	m := newMachine(t)
	for task, script := range map[string]string{
		"uncommitted": "touch new",
		"committed":   "touch new; git add .; git commit -qm Mine",
		"switched":    "git switch -qc own; touch new; git add .; git commit -qm Mine",
		"detached":    "git switch -q --detach; touch new",
		"orphaned":    "git switch -q --orphan unborn; touch file new",
		"locked":      `touch new "$(git rev-parse --git-path index).lock" "$(git rev-parse --git-path refs/heads/quorate/locked).lock"`,
		"unlinked":    "touch new; rm .git",
		"ignoring":    "touch new; mkdir cache; echo '*' > cache/.gitignore; chmod 500 cache",
	} {
		assert.Equal(t, []string{"file", "new"}, m.files(m.work(task, "", script)), task)
	}
	assert.Equal(t, m.user("git rev-parse main"), m.work("idle", "", "true"), "no empty commit is made")
	m.assertCleared()
}

func TestCommitsThatARunnerLeavesBehindAreKept(t *testing.T) {
	m := newMachine(t)
	judged := m.work("t", "", "touch judged")
	left := m.work("t", judged, "git reset -q --hard main; touch a; git add a; git commit -qm Dropped; git rev-parse HEAD > dropped; git switch -q --detach main")
	assert.ElementsMatch(t, []string{judged, m.user("git show " + left + ":dropped")}, m.kept())
}

func TestAMergeThatARunnerResolvedIsAMerge(t *testing.T) {
	m := newMachine(t)
	first := m.work("t", "", "echo theirs > file")
	main := m.user("echo ours > file; git commit -qam Moved; git rev-parse HEAD")
	assert.Equal(t, first+" "+main, m.user("git log -1 --format=%P "+m.work("t", first, "git merge main || echo both > file")))
}

func TestAWorktreeWhoseWorkNoCommitHoldsStays(t *testing.T) {
	m := newMachine(t)
	for script, saved := range map[string]bool{"git init -q": false, "git init -q; git add .; git commit -qm Inner": true} {
		tree := m.checkOut("t", policy.Runner, "")
		m.in(tree, "mkdir -p inner; cd inner; touch work; "+script)
		_, err := tree.Close(true)
		assert.Equal(t, saved, err == nil, "%v", err)
		require.NoError(t, m.clearAbandoned(t.Context()))
		assert.FileExists(t, filepath.Join(tree.Path, "inner", "work"))
	}
	m.work("t", "", "touch next")
}

func TestADeadWorkersWorktreesAreSavedAndCleared(t *testing.T) {
	m := newMachine(t)
	working, halfMade, alive := m.checkOut("working", policy.Runner, ""), m.checkOut("half", policy.Runner, ""), m.checkOut("alive", policy.Runner, "")
	m.in(working, "touch draft")
	halfMade.Start = ""
	require.NoError(t, halfMade.writeRecord())
	require.NoError(t, os.Remove(filepath.Join(halfMade.Path, "file")))
	require.NoError(t, working.lock.Close())
	require.NoError(t, halfMade.lock.Close())

	_, err := Open(t.Context(), m.Options, "other", t.Logf)
	require.NoError(t, err)
	assert.Equal(t, []string{"draft", "file"}, m.files("quorate/working"))
	assert.Equal(t, "Unfinished: --amend it", m.user("git log -1 --format=%s quorate/working"))
	assert.Equal(t, []string{"file"}, m.files("quorate/half"))
	_, err = alive.Close(true)
	require.NoError(t, err)
	m.assertCleared()
}

func TestTheCommitsOfADeletedWorktreeAreKept(t *testing.T) {
	m := newMachine(t)
	tree := m.checkOut("JIRA-7", policy.Runner, "")
	commit := m.in(tree, `git switch -q --detach; touch new; git add .; git commit -qm Mine; git rev-parse HEAD; rm -r "$PWD"`)
	_, err := tree.Close(true)
	require.ErrorContains(t, err, "was deleted")
	assert.Equal(t, []string{commit}, m.kept())
	m.assertCleared()
}

func TestWorkThatALaterTryFindsCompleteIsNotCalledUnfinished(t *testing.T) {
	m := newMachine(t)
	tree := m.checkOut("t", policy.Runner, "")
	m.in(tree, "touch new")
	_, err := tree.Close(false)
	require.NoError(t, err)
	assert.Equal(t, "--amend it\nUnfinished: --amend it", m.user("git log -2 --format=%s "+m.work("t", "", "true")))
}
