package worktree

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/identity"
	"quorate/internal/policy"
)

// The tests' git has no settings, and so no identity.
func TestMain(m *testing.M) {
	os.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	os.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	os.Exit(m.Run())
}

// machine is a user's checkout, and a worker that was started in it.
type machine struct {
	*Repository
	t *testing.T
}

func shell(t *testing.T, dir string, env []string, script string) string {
	t.Helper()
	cmd := exec.Command("sh", "-ec", script)
	cmd.Dir, cmd.Env = dir, env
	out, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s\n%s", script, out)
	return strings.TrimSpace(string(out))
}

func asUser(t *testing.T, dir, script string) string {
	t.Helper()
	return shell(t, dir, append(os.Environ(), "GIT_AUTHOR_NAME=Ada", "GIT_AUTHOR_EMAIL=ada@example.com", "GIT_COMMITTER_NAME=Ada", "GIT_COMMITTER_EMAIL=ada@example.com"), script)
}

const firstCommit = "git init -qb main; echo one > file; git add .; git commit -qm First"

func start(t *testing.T, setUp, remote string) machine {
	t.Helper()
	options := Options{Dir: t.TempDir(), Folder: t.TempDir(), Remote: remote}
	asUser(t, options.Dir, setUp)
	r, err := Open(t.Context(), options, "coder", t.Logf)
	require.NoError(t, err)
	return machine{r, t}
}

func newMachine(t *testing.T) machine {
	t.Parallel()
	return start(t, firstCommit, "")
}

func (m machine) user(script string) string {
	m.t.Helper()
	return asUser(m.t, m.Dir, script)
}

func (m machine) try(task string, role policy.Role, revision string) (*Tree, error) {
	return m.CheckOut(m.t.Context(), &api.Turn{
		Run: api.Run{TaskID: task, Party: api.Party{AgentID: "coder"}, Role: role, Round: 1}, Task: api.Task{Title: "--amend\n\x00it"}, Handoff: api.Handoff{Revision: revision},
	})
}

func (m machine) checkOut(task string, role policy.Role, revision string) *Tree {
	m.t.Helper()
	tree, err := m.try(task, role, revision)
	require.NoError(m.t, err)
	return tree
}

func (m machine) in(tree *Tree, script string) string {
	m.t.Helper()
	return shell(m.t, tree.Path, tree.Environment(append(os.Environ(), "GIT_DIR="+m.gitDir)), script)
}

// work takes a runner's whole turn, and returns its commit.
func (m machine) work(task, revision, script string) string {
	m.t.Helper()
	tree := m.checkOut(task, policy.Runner, revision)
	m.in(tree, script)
	commit, err := tree.Close(true)
	require.NoError(m.t, err)
	require.NoError(m.t, tree.Push(m.t.Context(), commit))
	assert.Equal(m.t, commit, m.user("git rev-parse refs/heads/"+tree.Branch()))
	return commit
}

func (m machine) files(commit string) []string {
	return strings.Fields(m.user("git ls-tree -r --name-only " + commit))
}

func (m machine) kept() []string {
	return strings.Fields(m.user("git for-each-ref '--format=%(objectname)' refs/quorate/kept"))
}

func (m machine) assertCleared() {
	m.t.Helper()
	for _, folder := range []string{m.Folder, m.records(), filepath.Join(m.gitDir, "worktrees")} {
		left, _ := os.ReadDir(folder)
		assert.Empty(m.t, left, folder)
	}
}

func TestARepositoryThatCannotServeRunsIsRefused(t *testing.T) {
	key, _ := identity.NewKey("id")
	for complaint, c := range map[string]struct {
		setUp   string
		options Options
	}{
		"started in a repository":     {"true", Options{}},
		"main has no commit":          {"git init -qb main", Options{}},
		"a task's unmerged work":      {firstCommit + "; git switch -qc quorate/t; git commit -qm Work --allow-empty", Options{}},
		"switch back":                 {firstCommit + "; git switch -qc quorate/t; git commit -qm Work --allow-empty; git switch -q --detach", Options{}},
		"trunk has no commit":         {firstCommit, Options{Base: "trunk"}},
		`no remote called "--origin"`: {firstCommit, Options{Remote: "--origin"}},
		"git ls-remote":               {firstCommit + "; git remote add origin ./absent", Options{Remote: "origin"}},
		"hold a Quorate key":          {firstCommit + "; git config http.extraHeader 'Authorization: Bearer " + key + "'", Options{}},
	} {
		c.options.Dir, c.options.Folder = t.TempDir(), t.TempDir()
		asUser(t, c.options.Dir, c.setUp)
		_, err := Open(t.Context(), c.options, "coder", t.Logf)
		require.ErrorContains(t, err, complaint)
		assert.NotContains(t, err.Error(), key)
	}
}

func TestCommitsBearGitsIdentityOrElseTheAgents(t *testing.T) {
	m := newMachine(t)
	commit := m.work("t", "", "touch a; git add a; git commit -qm Mine; touch b")
	assert.Equal(t, "Agent coder: --amend it\nAgent coder: Mine", m.user("git log -2 '--format=%an: %s' "+commit))

	m = start(t, firstCommit+"; git config user.name Bot; git config user.email bot@example.com; git config commit.gpgSign true", "")
	assert.Equal(t, "Bot", m.user("git log -1 --format=%an "+m.work("t", "", "touch a")))
}

func TestTheUsersCheckoutIsNeverTouchedAndNoHookRuns(t *testing.T) {
	m := newMachine(t)
	m.user(`echo staged > file; git add file; echo unstaged >> file; touch untracked; git branch idle; mkdir -p .git/hooks
		for hook in pre-commit post-commit post-checkout post-index-change reference-transaction; do
			printf '#!/bin/sh\n[ -n "$NO_HOOK" ] || { touch %s/hooked; exit 1; }' "$PWD" > .git/hooks/$hook; chmod +x .git/hooks/$hook
		done`)
	const state = "NO_HOOK=1 git status --short --branch; git rev-parse main idle; git show :file; cat file"
	before := m.user(state)

	commit := m.work("t", "", `test "$(cat file)" = one; NO_HOOK=1 git switch -q idle; touch new`)
	assert.Equal(t, []string{"file", "new"}, m.files(commit))
	assert.Equal(t, before, m.user(state))

	m.user("NO_HOOK=1 git switch -q quorate/t")
	_, err := m.try("t", policy.Runner, "")
	require.ErrorContains(t, err, "a worker never changes")
	m.assertCleared()
}
