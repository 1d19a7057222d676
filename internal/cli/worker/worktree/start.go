package worktree

import (
	"cmp"
	"context"
	"fmt"
)

// findStart returns the handoff's revision, or for a runner whatever has been built on that since.
func (t *Tree) findStart(ctx context.Context, revision string) (start string, err error) {
	r := t.repository
	base, err := t.base(ctx)
	if err != nil {
		return "", err
	}
	if t.remoteTip, err = r.fetchRef(ctx, t.remoteRef()); err != nil {
		return "", err
	}
	// Others push to a pull request's branch too, and a runner must not overwrite them.
	if t.pullRequest != nil && t.OnBranch {
		revision = cmp.Or(t.remoteTip, revision)
	}
	if err := r.obtain(ctx, revision); err != nil {
		return "", err
	}
	start = revision
	if t.OnBranch || revision == "" {
		if start, err = t.latest(ctx, revision); err != nil {
			return "", err
		}
	}
	start = cmp.Or(start, base)
	t.forkPoint, err = r.git.find(ctx, "merge-base", base, start)
	return start, err
}

// base returns the commit that the task's work is compared with.
func (t *Tree) base(ctx context.Context) (string, error) {
	if t.pullRequest != nil {
		if commit, err := t.repository.fetchRef(ctx, "refs/heads/"+t.pullRequest.Base); commit != "" || err != nil {
			return commit, err
		}
	}
	return t.repository.base(ctx)
}

// obtain makes sure that a revision, if there is one, is a commit of this repository.
func (r *Repository) obtain(ctx context.Context, revision string) error {
	if revision == "" {
		return nil
	}
	if !commitID.MatchString(revision) {
		return fmt.Errorf("%w: the revision %.80q is not a commit's full id, as `git rev-parse` prints it", ErrBadRevision, revision)
	}
	found, err := r.git.commit(ctx, revision)
	if err == nil && found == "" && r.Remote != "" {
		if err := r.fetch(ctx, revision); err != nil {
			return fmt.Errorf("%w: commit %s is neither here nor at %s: %w", ErrBadRevision, revision, r.Remote, err)
		}
		found, err = r.git.commit(ctx, revision)
	}
	if err == nil && found != revision {
		return fmt.Errorf("%w: this repository has no commit %s; workers that share no repository need --remote", ErrBadRevision, revision)
	}
	return err
}

// latest returns the newest of the revision, the remote's branch and the local one. Where they have diverged, the first of those wins.
func (t *Tree) latest(ctx context.Context, revision string) (string, error) {
	g, latest := t.repository.git, revision
	localTip, err := g.commit(ctx, t.branchRef())
	if err != nil {
		return "", err
	}
	for _, tip := range []string{t.remoteTip, localTip} {
		newer := latest == ""
		if !newer && tip != "" {
			if newer, err = g.includes(ctx, tip, latest); err != nil {
				return "", err
			}
		}
		if newer {
			latest = tip
		}
	}
	return latest, nil
}
