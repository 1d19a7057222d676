// Package worktree gives each run a git worktree of its own.
//
// A runner's is on its task's branch, and anyone else's is detached at the handoff's revision. Three things hold:
// the user's checkout, and any branch that it has out, is never changed; whatever a command leaves is reachable from
// a ref before its worktree is removed, even after a crash; and nothing that a task's authors wrote is read by git
// as an option or as a ref.
package worktree

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"quorate/internal/identity"
)

// Options say where the work is.
type Options struct {
	// Dir is any folder of the repository, and Folder is where the worktrees go.
	Dir, Folder string
	// Remote, if given, is where branches are pushed and fetched.
	Remote string
	// Base is the branch from which a new task starts, if not the one that is checked out now.
	Base string
}

// Repository is the repository that a worker was started in.
type Repository struct {
	Options
	git git
	// gitDir is the part of .git that all worktrees share.
	gitDir string
	// localBase is the branch or commit from which a new task starts, if the remote does not say.
	localBase string
	logf      func(format string, args ...any)
}

// Open checks that runs can be served, and clears away the worktrees of workers that have died.
func Open(ctx context.Context, options Options, agent string, logf func(format string, args ...any)) (_ *Repository, err error) {
	r := &Repository{Options: options, git: git{dir: options.Dir}, logf: logf}
	if r.gitDir, err = r.git.run(ctx, "rev-parse", "--path-format=absolute", "--git-common-dir"); err != nil {
		return nil, fmt.Errorf("--git needs git, and a worker that is started in a repository: %w", err)
	}
	if !filepath.IsAbs(r.gitDir) {
		return nil, errors.New("--git needs git 2.31 or later")
	}
	if err := r.checkSettings(ctx); err != nil {
		return nil, err
	}
	if r.localBase, err = r.findLocalBase(ctx); err != nil {
		return nil, err
	}
	if _, err := r.base(ctx); err != nil {
		return nil, err
	}
	if r.Folder, err = filepath.Abs(r.Folder); err != nil {
		return nil, err
	}
	if err := errors.Join(os.MkdirAll(r.Folder, 0o700), os.MkdirAll(r.records(), 0o777)); err != nil {
		return nil, err
	}
	for _, who := range []string{"AUTHOR", "COMMITTER"} {
		if r.git.do(ctx, "-c", "user.useConfigOnly=true", "var", "GIT_"+who+"_IDENT") != nil {
			r.git.env = append(r.git.env, "GIT_"+who+"_NAME=Agent "+agent, "GIT_"+who+"_EMAIL="+nameFor(agent)+"@quorate.invalid")
		}
	}
	return r, r.clearAbandoned(ctx)
}

func (r *Repository) checkSettings(ctx context.Context) error {
	settings, err := r.git.run(ctx, "config", "--list")
	if err != nil {
		return err
	}
	if identity.ContainsKey(settings) {
		return errors.New("git's settings hold a Quorate key, which every worktree could read; find it with `git config --list --show-origin`, and remove it")
	}
	remotes, err := r.git.run(ctx, "remote")
	if err == nil && r.Remote != "" && !slices.Contains(strings.Fields(remotes), r.Remote) {
		return fmt.Errorf("the repository has no remote called %q; add it with `git remote add`", r.Remote)
	}
	return err
}
