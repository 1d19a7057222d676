package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"quorate/internal/api"
	"quorate/internal/cli/client"
	"quorate/internal/cli/explain"
	"quorate/internal/policy"
)

func agentCommand() *cobra.Command {
	return group("agent", "Register, wake and remove agents", agentAdd(), agentList(), agentWake(), agentRemove())
}

func agentAdd() *cobra.Command {
	cmd := &cobra.Command{
		Use: "add ID", Short: "Register an agent, and print a key for it", Args: oneID,
		Example: "  REVIEWER_KEY=$(quorate agent add security --cast-as reviewer)",
	}
	name := cmd.Flags().String("name", "", "the `name` to show, if not the id")
	castAs := cmd.Flags().StringSlice("cast-as", nil, "a `role` that it may be given when a gate has nobody: reviewer or approver (repeatable)")
	logins := cmd.Flags().StringToString("login", nil, "its login at a forge, as `NAME=LOGIN` (repeatable)")
	noKey := cmd.Flags().Bool("no-key", false, "make no key")
	return remote(cmd, func(ctx context.Context, c client.Client, args []string) error {
		in := api.NewAgent{ID: args[0], Name: *name, Logins: *logins}
		for _, role := range *castAs {
			in.CastAs = append(in.CastAs, policy.Role(role))
		}
		agent, err := c.AddAgent(ctx, in)
		if err != nil {
			return err
		}
		if *noKey {
			return answer(cmd, api.AgentReply{Agent: agent}, fmt.Sprintf("Added agent %s.", agent.ID))
		}
		key, err := c.CreateKey(ctx, api.NewKey{Role: api.AgentRole, Subject: agent.ID})
		if err != nil {
			return fmt.Errorf("the agent was added, but has no key: %w\nMake one with: %s",
				err, explain.Command("keys", "create", "--remote", "--role", "agent", "--subject", agent.ID))
		}
		notef(cmd, "Added agent %s. Its key is shown this once; give it to `quorate work` as QUORATE_KEY.", agent.ID)
		return answer(cmd, map[string]any{"agent": agent, "key": key.Secret, "key_id": key.ID}, key.Secret)
	})
}

func agentList() *cobra.Command {
	cmd := &cobra.Command{Use: "list", Short: "List the agents", Args: noArguments}
	return remote(cmd, func(ctx context.Context, c client.Client, _ []string) error {
		agents, err := client.All(ctx, c.Agents)
		if err != nil {
			return err
		}
		return answerList(cmd, "agents", agents, []string{"ID", "CAST AS", "NAME"}, func(agent api.Agent) []string {
			var roles []string
			for _, role := range agent.CastAs {
				roles = append(roles, string(role))
			}
			return []string{agent.ID, cell(roles...), agent.Name}
		})
	})
}

func agentWake() *cobra.Command {
	cmd := &cobra.Command{Use: "wake ID", Short: "Wake every run of an agent that has failed, or waits to be tried again", Args: oneID}
	return remote(cmd, func(ctx context.Context, c client.Client, args []string) error {
		runs, err := client.All(ctx, func(ctx context.Context, page api.Page) (api.RunList, error) { return c.WakeFailed(ctx, args[0], page) })
		if err != nil {
			return err
		}
		var text strings.Builder
		for _, run := range runs {
			fmt.Fprintf(&text, "Woke %s as %s on task %s.\n", run.AgentID, run.Role, run.TaskID)
		}
		return answer(cmd, api.RunList{Runs: runs}, cmp.Or(text.String(), fmt.Sprintf("No run of %s has failed.", args[0])))
	})
}

func agentRemove() *cobra.Command {
	cmd := &cobra.Command{Use: "remove ID", Short: "Delete an agent, with its keys and sessions", Args: oneID}
	return remote(cmd, func(ctx context.Context, c client.Client, args []string) error {
		if err := c.DeleteAgent(ctx, args[0]); err != nil {
			return err
		}
		return answer(cmd, map[string]string{"removed": args[0]}, fmt.Sprintf(
			"Removed agent %s. Its seats stay until you replace them; to find them: quorate task list --attention=agent_deleted", args[0]))
	})
}
