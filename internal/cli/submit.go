package cli

import (
	"context"

	"github.com/spf13/cobra"

	"quorate/internal/api"
	"quorate/internal/cli/client"
	"quorate/internal/cli/explain"
)

func taskSubmit() *cobra.Command {
	var in api.NewSubmission
	cmd := &cobra.Command{
		Use: "submit ID", Short: "Bring new work to a task's first gate", Args: oneID,
		Long: `Bring new work to a task's first gate, where it is judged afresh. This reopens a task that has ended.

--summary, --url, --revision and the paths make up the handoff: give any, and they replace the whole of it.`,
		Example: `  quorate task submit rate-limit --revision "$(git rev-parse HEAD)" --summary "Keyed on the account now."`,
	}
	cmd.Flags().String("title", "", "the new `title`")
	labelFlag(cmd, &in.Labels)
	readDescription, readHandoff := descriptionFlags(cmd), handoffFlags(cmd)
	return remote(cmd, func(ctx context.Context, c client.Client, args []string) (err error) {
		in.Title = ifGiven(cmd, "title")
		if in.Handoff, err = readHandoff(ctx, c); err != nil {
			return err
		}
		if in.Description, err = readDescription(); err != nil {
			return err
		}
		submitted, err := c.Submit(ctx, args[0], in)
		if err != nil {
			return err
		}
		notef(cmd, "%s", submitted.Note)
		return answer(cmd, submitted, explain.Standing(submitted.Task))
	})
}

func taskHandOff() *cobra.Command {
	cmd := &cobra.Command{
		Use: "hand-off ID", Short: "Say, as a task's runner, that the work is ready", Args: oneID,
		Long: `Say, as a task's runner, that the work is ready. It needs a token, such as "quorate work" gives its command.

During a turn it takes effect when the turn finishes. With a person's key, use "quorate task submit".`,
		Example: `  quorate task hand-off "$QUORATE_TASK_ID" --summary "Added the limit." --revision "$(git rev-parse HEAD)"`,
	}
	readHandoff := handoffFlags(cmd)
	return remote(cmd, func(ctx context.Context, c client.Client, args []string) error {
		handoff, err := readHandoff(ctx, c)
		if err != nil {
			return err
		}
		handedOff, err := c.HandOff(ctx, args[0], orZero(handoff))
		if err != nil {
			return err
		}
		return answer(cmd, handedOff, handedOff.Note)
	})
}

// handoffFlags adds the flags that point at finished work, and returns what reads them. That gives nil if none is there.
func handoffFlags(cmd *cobra.Command) func(context.Context, client.Client) (*api.Handoff, error) {
	var handoff api.Handoff
	cmd.Flags().StringVar(&handoff.Summary, "summary", "", "the `text` that sums up the finished work")
	cmd.Flags().StringVar(&handoff.URL, "url", "", "the finished work's `link`")
	revisionFlag(cmd, &handoff.Revision, "the finished work's `revision`, such as a commit")
	readPaths := pathFlags(cmd)
	return func(ctx context.Context, c client.Client) (_ *api.Handoff, err error) {
		if !anyGiven(cmd, "summary", "url", "revision", "path", "paths-from") {
			return nil, nil
		}
		if handoff.Paths, err = readPaths(); err != nil || len(handoff.Paths) == 0 {
			return &handoff, err
		}
		me, err := c.Me(ctx)
		if err == nil && me.Role != api.AdminRole {
			notef(cmd, "warning: only an admin key's paths count. These are shown to reviewers, and every requirement on paths applies.")
		}
		return &handoff, err
	}
}
