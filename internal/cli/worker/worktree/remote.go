package worktree

import (
	"context"
	"fmt"
	"strings"
	"time"
)

// remoteTimeout bounds one exchange with the remote, which may hang.
const remoteTimeout = 10 * time.Minute

// fetchRef returns the commit at one of the remote's refs, and makes sure that it is here. With no remote or no such ref, it returns "".
func (r *Repository) fetchRef(ctx context.Context, ref string) (string, error) {
	if r.Remote == "" {
		return "", nil
	}
	listing, err := r.exchange(ctx, "ls-remote", "--", r.Remote, ref)
	for line := range strings.Lines(listing) {
		// The argument is a pattern, which longer names match too.
		if commit, name, _ := strings.Cut(strings.TrimSpace(line), "\t"); name == ref {
			return commit, r.fetch(ctx, commit)
		}
	}
	return "", err
}

// fetch asks for a commit by its id. That writes no ref, so it races neither other runs nor the user's `git pull`.
func (r *Repository) fetch(ctx context.Context, commit string) error {
	_, err := r.exchange(ctx, "fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--", r.Remote, commit)
	return err
}

// Push sets the remote's branch to the commit. It overwrites nothing but what the worktree was made from.
func (t *Tree) Push(ctx context.Context, commit string) error {
	r := t.repository
	if r.Remote == "" {
		return nil
	}
	args := []string{"push", "--quiet", "--no-follow-tags", "--no-recurse-submodules"}
	if t.remoteTip != "" {
		switch included, err := r.git.includes(ctx, commit, t.remoteTip); {
		case err != nil:
			return err
		case !included:
			args = append(args, "--force-with-lease="+t.remoteRef()+":"+t.remoteTip)
		}
	}
	if _, err := r.exchange(ctx, append(args, "--", r.Remote, commit+":"+t.remoteRef())...); err != nil {
		return fmt.Errorf("the work is on branch %s here, but was not pushed: %w", t.Branch(), err)
	}
	return nil
}

func (r *Repository) exchange(ctx context.Context, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, remoteTimeout)
	defer cancel()
	return r.git.run(ctx, args...)
}
