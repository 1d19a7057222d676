package worktree

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// findLocalBase settles once what HEAD stands for, and returns "" if that is a task's unmerged work.
//
// The user may check a task out to read it. If new tasks followed HEAD there, they would carry that work
// to the merge, and their reviewers would be shown a diff without it.
func (r *Repository) findLocalBase(ctx context.Context) (string, error) {
	if r.Base != "" {
		return "refs/heads/" + r.Base, nil
	}
	branch, err := r.git.find(ctx, "symbolic-ref", "--quiet", "HEAD")
	if err != nil || branch != "" && !isTasksRef(branch) {
		return branch, err
	}
	commit, err := r.git.commit(ctx, "HEAD")
	if commit == "" {
		return "", err
	}
	listing, err := r.git.run(ctx, "for-each-ref", "--format=%(refname)", "--contains", commit, "refs/heads", "refs/remotes", "refs/tags", "refs/quorate")
	if holders := strings.Fields(listing); len(holders) > 0 && len(slices.DeleteFunc(holders, isTasksRef)) == 0 {
		return "", nil
	}
	return commit, err
}

// base returns the commit from which a new task starts.
func (r *Repository) base(ctx context.Context) (commit string, err error) {
	remoteBase := "HEAD"
	if r.Base != "" {
		remoteBase = r.localBase
	}
	if commit, err = r.fetchRef(ctx, remoteBase); err != nil || commit != "" {
		return commit, err
	}
	if r.localBase == "" {
		return "", errors.New("HEAD is at a task's unmerged work, from which no other task should start; switch back to your own branch, or name it with --base")
	}
	if commit, err = r.git.commit(ctx, r.localBase); err == nil && commit == "" {
		err = fmt.Errorf("branch %s has no commit for tasks to start from; make one, or name another with --base", strings.TrimPrefix(r.localBase, "refs/heads/"))
	}
	return commit, err
}
