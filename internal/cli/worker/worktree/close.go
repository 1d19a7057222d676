package worktree

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
)

// unfinished starts the subject of what a turn leaves when it does not finish.
const unfinished = "Unfinished: "

// Close commits what the command left, removes the worktree, and returns the commit. The command's processes must have ended.
// Nothing cuts it short, and a worktree whose work is not all in the commit stays where it is.
func (t *Tree) Close(finished bool) (commit string, err error) {
	ctx := context.Background()
	t.removeStaleLocks()
	if _, err := os.Stat(t.Path); errors.Is(err, fs.ErrNotExist) {
		return "", errors.Join(fmt.Errorf("the worktree %s was deleted, with whatever was not committed", t.Path), t.closeDeleted(ctx))
	}
	nested := false
	if commit, err = t.commitFiles(ctx, finished); err == nil {
		err = t.keepReachable(ctx, commit)
	}
	if err == nil {
		nested, err = t.changedNestedRepository(ctx, commit)
	}
	switch {
	case err != nil:
		return "", errors.Join(fmt.Errorf("the work could not be saved, so it is left in %s: %w", t.Path, err), t.leave(ctx))
	case nested:
		t.logf("a commit cannot hold the files of a repository inside the worktree, so that is left in %s", t.Path)
		return commit, t.leave(ctx)
	}
	if err := t.remove(); err != nil {
		t.logf("the work is saved, but its worktree is not all removed: %v", err)
	}
	return commit, nil
}

// closeDeleted keeps the commits of a worktree whose folder is gone.
func (t *Tree) closeDeleted(ctx context.Context) error {
	g := t.repository.git
	head, err := g.commit(ctx, "worktrees/"+filepath.Base(t.Path)+"/HEAD")
	tip, tipErr := g.commit(ctx, t.branchRef())
	if err = errors.Join(err, tipErr); err == nil && head != t.Start {
		err = t.keepUnlessIn(ctx, head, cmp.Or(tip, t.Start))
	}
	if err != nil {
		return errors.Join(err, t.unregister())
	}
	return t.remove()
}

// removeStaleLocks undoes what a git that was killed with the command leaves behind.
func (t *Tree) removeStaleLocks() {
	locked := []string{filepath.Join(t.gitDir(), "index"), filepath.Join(t.gitDir(), "HEAD")}
	if t.OnBranch {
		locked = append(locked, filepath.Join(t.repository.gitDir, t.branchRef()))
	}
	for _, path := range locked {
		os.Remove(path + ".lock")
	}
}

// commitFiles returns a commit of the worktree's files, on top of wherever the command left HEAD. It moves no branch,
// since the command may have switched to one of the user's.
func (t *Tree) commitFiles(ctx context.Context, finished bool) (string, error) {
	g := t.git()
	if err := g.do(ctx, "add", "--all"); err != nil {
		return "", err
	}
	files, err := g.run(ctx, "write-tree")
	if err != nil {
		return "", err
	}
	var parents []string
	for _, name := range []string{"HEAD", "MERGE_HEAD"} {
		parent, err := g.commit(ctx, name)
		if err != nil {
			return "", err
		}
		if parent != "" {
			parents = append(parents, parent)
		}
	}
	if len(parents) == 1 {
		parent, err := g.run(ctx, "cat-file", "commit", parents[0])
		_, message, _ := strings.Cut(parent, "\n\n")
		// Finished work is not handed off under a subject that says otherwise.
		mislabelled := finished && t.OnBranch && strings.HasPrefix(message, unfinished)
		if err != nil || strings.HasPrefix(parent, "tree "+files) && !mislabelled {
			return parents[0], err
		}
	}
	args := []string{"commit-tree", "--no-gpg-sign", "-m", t.message(finished), files}
	for _, parent := range parents {
		args = append(args, "-p", parent)
	}
	return g.run(ctx, args...)
}

func (t *Tree) message(finished bool) string {
	subject := strings.Join(strings.FieldsFunc(t.Title, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }), " ")
	if !finished {
		subject = unfinished + subject
	}
	return fmt.Sprintf("%.100s\n\nQuorate-Task: %s\nQuorate-Run: %s\n", subject, t.TaskID, t.Run)
}

// keepReachable makes a commit reachable without the worktree: a runner's from the task's branch.
func (t *Tree) keepReachable(ctx context.Context, commit string) error {
	if err := t.git().do(ctx, "update-ref", "--no-deref", "HEAD", commit); err != nil {
		return err
	}
	if !t.OnBranch {
		return t.keepUnlessIn(ctx, commit, t.Start)
	}
	// The runner may have rewritten the branch, whose earlier commits were judged.
	if err := t.keepUnlessIn(ctx, t.Start, commit); err != nil {
		return err
	}
	return t.repository.exclusively(ctx, func() error { return t.moveBranch(ctx, commit) })
}

// changedNestedRepository reports work in a submodule or a clone, of which a commit holds only a pointer.
func (t *Tree) changedNestedRepository(ctx context.Context, commit string) (bool, error) {
	const pointerMode = "160000"
	for _, compared := range [][]string{{t.Start, commit}, {commit}} {
		changes, err := t.git().run(ctx, slices.Concat([]string{"diff", "--raw", "-z", "--no-renames", "--ignore-submodules=none"}, compared, []string{"--"})...)
		if err != nil {
			return false, err
		}
		// Each change is ":old-mode new-mode ...", and then its path.
		for fields := strings.Split(changes, "\x00"); len(fields) > 1; fields = fields[2:] {
			if _, err := os.Stat(filepath.Join(t.Path, fields[1], ".git")); err == nil && strings.Fields(fields[0])[1] == pointerMode {
				return true, nil
			}
		}
	}
	return false, nil
}

// leave hands the worktree over to the user, and frees the task's branch for the next run.
func (t *Tree) leave(ctx context.Context) error {
	_ = t.git().do(ctx, "update-ref", "--no-deref", "HEAD", "HEAD") // If the branch stays checked out, the next run says so.
	return t.unregister()
}

func (t *Tree) remove() error {
	t.Start = ""
	return errors.Join(t.writeRecord(), removeAll(t.Path), t.unregister(t.gitDir()))
}

// removeAll also removes folders that are read-only, as some build tools leave theirs.
func removeAll(root string) error {
	if os.RemoveAll(root) == nil {
		return nil
	}
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700) // The removal reports what is left.
		}
		return nil
	})
	return os.RemoveAll(root)
}
