package worktree

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"quorate/internal/api"
	"quorate/internal/policy"
)

// ErrBadRevision means that the task's handoff names no commit that can be found or fetched.
var ErrBadRevision = errors.New("the work cannot be checked out")

// commitID is the only form of revision that names one commit for ever, and that no ref can stand in for.
var commitID = regexp.MustCompile(`^([0-9a-f]{40}|[0-9a-f]{64})$`)

// Tree is one run's worktree. Its exported fields are its record, from which another worker can close it.
type Tree struct {
	Path          string
	TaskID, Title string
	Run           string
	OnBranch      bool
	// Start is the commit that was checked out. It is recorded only while the files are whole,
	// so that a half-made or half-removed worktree is never taken for someone's work.
	Start string

	repository *Repository
	// name is that of the record's folder, and lock is held in it by whoever is still using the worktree.
	name string
	lock *flock.Flock
	// forkPoint is where the task's work leaves the base, and remoteTip where the remote's branch stood.
	forkPoint, remoteTip string
	// pullRequest is the task's, if it gates one.
	pullRequest *api.PullRequest
}

// CheckOut makes a worktree for a turn. The caller closes it.
func (r *Repository) CheckOut(ctx context.Context, turn *api.Turn) (*Tree, error) {
	unique := nameFor(turn.Run.TaskID) + "+" + strings.ToLower(rand.Text()[:8])
	t := &Tree{
		Path: filepath.Join(r.Folder, unique), TaskID: turn.Run.TaskID, Title: turn.Task.Title, OnBranch: turn.Run.Role == policy.Runner,
		Run: fmt.Sprintf("%s as %s, round %d", turn.Run.AgentID, turn.Run.Role, turn.Run.Round), repository: r, name: unique,
		pullRequest: turn.Task.PullRequest,
	}
	if t.OnBranch {
		t.name = nameFor(t.TaskID) // A task's runners take turns at one record.
	}
	if turn.Run.Role.Decides() && turn.Handoff.Revision == "" {
		return nil, fmt.Errorf("%w: the handoff has no revision; start the runner's worker with --git, or give the task a --revision", ErrBadRevision)
	}
	if pr := t.pullRequest; pr != nil && t.OnBranch && (pr.Fork || r.Remote == "") {
		return nil, fmt.Errorf("%w: a pull request's runner pushes to its branch, which needs --remote, and cannot be in a fork", ErrBadRevision)
	}
	if err := t.register(ctx); err != nil {
		return nil, err
	}
	start, err := t.findStart(ctx, turn.Handoff.Revision)
	if err == nil {
		err = t.populate(ctx, start)
	}
	if err != nil {
		return nil, errors.Join(err, t.remove())
	}
	return t, nil
}

func (t *Tree) populate(ctx context.Context, start string) error {
	r := t.repository
	// Git can trip over a worktree that another process is half-way through adding or removing.
	err := r.exclusively(ctx, func() error {
		if t.OnBranch {
			if err := errors.Join(t.keepUnlessIn(ctx, t.remoteTip, start), t.moveBranch(ctx, start)); err != nil {
				return err
			}
		}
		return r.git.do(ctx, "worktree", "add", "--quiet", "--detach", "--no-checkout", t.Path, start)
	})
	if err == nil {
		err = t.git().do(ctx, "reset", "--quiet", "--hard")
	}
	if err == nil && t.OnBranch {
		err = t.git().do(ctx, "symbolic-ref", "HEAD", t.branchRef())
	}
	if err != nil {
		return err
	}
	t.Start = start
	return t.writeRecord()
}

// gitDir is the worktree's own part of .git.
func (t *Tree) gitDir() string {
	return filepath.Join(t.repository.gitDir, "worktrees", filepath.Base(t.Path))
}

// git does not rely on the worktree's .git file, which the command may have removed or replaced.
func (t *Tree) git() git {
	return git{dir: t.Path, env: slices.Concat(t.repository.git.env, []string{"GIT_DIR=" + t.gitDir(), "GIT_WORK_TREE=" + t.Path})}
}

// Environment returns an environment in which a command's git finds the worktree, and has a name to commit under.
func (t *Tree) Environment(inherited []string) []string {
	own := slices.Concat(t.repository.git.env, []string{"PWD=" + t.Path})
	replaced := slices.Clone(locationVariables)
	for _, variable := range own {
		name, _, _ := strings.Cut(variable, "=")
		replaced = append(replaced, name)
	}
	return append(withoutVariables(inherited, replaced...), own...)
}

// Instructions returns a section of the prompt, which tells the agent where it is.
func (t *Tree) Instructions() string {
	text := fmt.Sprintf("## Your worktree\n\nThe current folder is a git worktree of your own, at commit %s.", t.Start)
	switch {
	case t.forkPoint == t.Start && !t.OnBranch:
		text += " That commit adds nothing to the branch from which tasks start: either no file was changed, or the work is merged already."
	case t.forkPoint != t.Start && t.forkPoint != "":
		text += fmt.Sprintf(" To see the task's changes so far, run: git diff %s HEAD", t.forkPoint)
	}
	text += "\n\nDo not use git stash: its entries are shared with the user, and with turns on other tasks."
	if t.OnBranch {
		text += fmt.Sprintf("\n\nIt is on branch %s. What you leave in it is committed for you, and that commit is the handoff's revision. Do not push.", t.Branch())
	}
	return text + "\n"
}

func (t *Tree) logf(format string, args ...any) {
	t.repository.logf("task %s: %s", t.TaskID, fmt.Sprintf(format, args...))
}
