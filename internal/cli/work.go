package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"quorate/internal/api"
	"quorate/internal/cli/worker"
	"quorate/internal/cli/worker/worktree"
)

func workCommand() *cobra.Command {
	w := &worker.Worker{Stdout: os.Stdout, Stderr: os.Stderr}
	cmd := &cobra.Command{
		Use: "work [flags] -- COMMAND [ARG...]", Short: "Take an agent's turns, by running a command for each",
		Long: `Claim the runs of the agent whose key is in QUORATE_KEY, and start COMMAND for each, with no shell.

COMMAND gets the prompt on its standard input, and these variables, but never a key:
  QUORATE_MCP_URL   where the MCP tools are
  QUORATE_TOKEN     the bearer token for this run
  QUORATE_TASK_ID   the task
  QUORATE_RUN_ID    the run
  QUORATE_ROLE      runner, reviewer, approver, watcher or collaborator
  QUORATE_REVISION  the revision that was last handed off, if any
  QUORATE_HANDOFF   a file for the runner's handoff: {"summary", "url", "revision"}, or plain text

Exit 0 finishes the run, and anything else fails it. A cancelled run's command is stopped.

With --git, each run has a worktree of its own. A runner works on the branch quorate/TASK, and what it
leaves is committed as the handoff's revision. A reviewer gets exactly that commit.`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("COMMAND is missing")
			}
			return nil
		},
	}
	flags := cmd.Flags()
	flags.SetInterspersed(false)
	flags.BoolVar(&w.Once, "once", false, "take one run, if one is queued, and exit")
	flags.StringVar(&w.Claim.TaskID, "task", "", "take only the runs of the task with this `id`")
	flags.IntVar(&w.Concurrency, "concurrency", 1, "the `number` of turns to take at a time")
	flags.DurationVar(&w.Timeout, "timeout", time.Hour, "stop and fail a turn that takes longer than this; 0 for no limit")
	lease := flags.Duration("lease", api.DefaultLeaseSeconds*time.Second, "how long a run stays claimed after this worker goes quiet")
	gitOptions := gitFlags(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		switch {
		case *lease < time.Second || *lease > api.MaxLeaseSeconds*time.Second:
			return usageErrorf("--lease must be from 1s to %ds", api.MaxLeaseSeconds)
		case flags.Changed("task") && w.Claim.TaskID == "":
			return usageErrorf("--task is empty")
		case w.Timeout < 0:
			return usageErrorf("--timeout cannot be negative")
		case w.Concurrency < 1:
			return usageErrorf("--concurrency must be at least 1")
		case w.Concurrency > 1 && w.Once:
			return usageErrorf("--once takes one run, so it cannot go with --concurrency")
		}
		if w.Git, err = gitOptions(); err != nil {
			return err
		}
		key, err := worker.TakeKey(cmd.Context())
		if err != nil {
			return err
		}
		server, err := serverURL()
		if err != nil {
			return err
		}
		if w.Client, err = newClient(server, key, "QUORATE_KEY"); err != nil {
			return err
		}
		w.Command, w.Claim.LeaseSeconds, w.Logf = args, int(lease.Round(time.Second).Seconds()), progress(cmd)
		return w.Run(cmd.Context())
	}
	return cmd
}

// gitFlags adds --git and the flags that go with it, and returns what reads them. Without --git that gives nil.
func gitFlags(cmd *cobra.Command) func() (*worktree.Options, error) {
	var options worktree.Options
	flags := cmd.Flags()
	wanted := flags.Bool("git", false, "give each run a worktree of the repository in the current folder")
	flags.StringVar(&options.Remote, "remote", "", "with --git: push and fetch tasks' branches at the remote with this `name`")
	flags.StringVar(&options.Base, "base", "", "with --git: the `branch` from which a new task starts (default: the one that is checked out now)")
	flags.StringVar(&options.Folder, "worktrees", "", "with --git: the `folder` for worktrees (default: quorate/worktrees in your cache folder)")
	return func() (*worktree.Options, error) {
		for _, name := range []string{"remote", "base", "worktrees"} {
			switch flag := flags.Lookup(name); {
			case flag.Changed && !*wanted:
				return nil, usageErrorf("--%s needs --git", name)
			case flag.Changed && flag.Value.String() == "":
				return nil, usageErrorf("--%s is empty", name)
			}
		}
		if !*wanted {
			return nil, nil
		}
		if options.Folder == "" {
			// Not the temporary folder: a restart of the machine would wipe work that is yet to be saved.
			cache, err := os.UserCacheDir()
			if err != nil {
				return nil, fmt.Errorf("%w; name a folder with --worktrees", err)
			}
			options.Folder = filepath.Join(cache, "quorate", "worktrees")
		}
		return &options, nil
	}
}
