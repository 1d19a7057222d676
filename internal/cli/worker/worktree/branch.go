package worktree

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"
)

var (
	plainID    = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,63}$`)
	unfitInRef = regexp.MustCompile(`[^A-Za-z0-9_]+`)
	// isTasksRef matches a task's branch, here or as fetched from a remote, and its kept commits.
	isTasksRef = regexp.MustCompile(`^refs/(heads/|remotes/[^/]+/)?quorate/`).MatchString
)

// nameFor turns an id into a part of a ref or a path. No two ids share one, even on a disk that ignores case.
func nameFor(id string) string {
	if plainID.MatchString(id) {
		return id
	}
	readable := cmp.Or(strings.Trim(unfitInRef.ReplaceAllString(id, "-"), "-"), "id")
	return fmt.Sprintf("%.40s.%.6x", readable, sha256.Sum256([]byte(id)))
}

// Branch returns the name of the task's branch.
func (t *Tree) Branch() string { return "quorate/" + nameFor(t.TaskID) }

func (t *Tree) branchRef() string { return "refs/heads/" + t.Branch() }

// remoteRef is the task's branch at the remote.
func (t *Tree) remoteRef() string {
	if t.pullRequest != nil && t.OnBranch {
		return "refs/heads/" + t.pullRequest.Branch
	}
	return t.branchRef()
}

// moveBranch sets the task's branch to a commit, and keeps what that would leave behind.
func (t *Tree) moveBranch(ctx context.Context, commit string) error {
	g := t.repository.git
	switch user, err := g.run(ctx, "for-each-ref", "--format=%(worktreepath)", t.branchRef()); {
	case err != nil:
		return err
	case user != "":
		return fmt.Errorf("branch %s is checked out in %s, which a worker never changes; run `git switch --detach` there", t.Branch(), user)
	}
	tip, err := g.commit(ctx, t.branchRef())
	if err != nil {
		return err
	}
	if err := t.keepUnlessIn(ctx, tip, commit); err != nil {
		return err
	}
	return g.do(ctx, "update-ref", "--no-deref", "-m", "quorate work", t.branchRef(), commit, tip)
}

// keepUnlessIn gives a commit a ref of its own, unless the history of another has it.
func (t *Tree) keepUnlessIn(ctx context.Context, commit, history string) error {
	if commit == "" {
		return nil
	}
	if included, err := t.repository.git.includes(ctx, history, commit); included || err != nil {
		return err
	}
	ref := fmt.Sprintf("refs/quorate/kept/%s/%.12s", nameFor(t.TaskID), commit)
	if err := t.repository.git.do(ctx, "update-ref", ref, commit); err != nil {
		return err
	}
	t.logf("work that is not on branch %s is kept as %s", t.Branch(), ref)
	return nil
}
