package cli

import (
	"errors"
	"os"
	"time"

	"github.com/spf13/cobra"

	"quorate/internal/api"
	"quorate/internal/cli/worker"
)

func workCommand() *cobra.Command {
	w := worker.Worker{Stdout: os.Stdout, Stderr: os.Stderr}
	cmd := &cobra.Command{
		Use: "work [flags] -- COMMAND [ARG...]", Short: "Take an agent's turns, by running a command for each",
		Long: `Claim the runs of the agent whose key is in QUORATE_KEY, and start COMMAND for each, with no shell.

COMMAND gets the prompt on its standard input, and these variables, but never the key:
  QUORATE_MCP_URL  where the MCP tools are
  QUORATE_TOKEN    the bearer token for this run
  QUORATE_TASK_ID  the task
  QUORATE_ROLE     runner, reviewer, approver, watcher or collaborator
  QUORATE_HANDOFF  a file for the runner's handoff: {"summary", "url", "revision"}, or plain text

Exit 0 finishes the run, and anything else fails it. A cancelled run's command is stopped.`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("COMMAND is missing")
			}
			return nil
		},
	}
	cmd.Flags().SetInterspersed(false)
	cmd.Flags().BoolVar(&w.Once, "once", false, "take one run, if one is queued, and exit")
	cmd.Flags().StringVar(&w.Claim.TaskID, "task", "", "take only the runs of the task with this `id`")
	lease := cmd.Flags().Duration("lease", api.DefaultLeaseSeconds*time.Second, "how long a run stays claimed after this worker goes quiet")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *lease < time.Second || *lease > api.MaxLeaseSeconds*time.Second {
			return usageErrorf("--lease must be from 1s to %ds", api.MaxLeaseSeconds)
		}
		if cmd.Flags().Changed("task") && w.Claim.TaskID == "" {
			return usageErrorf("--task is empty")
		}
		key := setting("QUORATE_KEY")
		if key == "" {
			return errors.New("set QUORATE_KEY to an agent's key; `quorate agent add ID` prints one")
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
