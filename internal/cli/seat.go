package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"quorate/internal/api"
	"quorate/internal/cli/client"
)

func partyFlags(cmd *cobra.Command, party *api.Party) {
	cmd.Flags().StringVar(&party.AgentID, "agent", "", "an agent's `id`")
	cmd.Flags().StringVar(&party.UserID, "user", "", "a person's `id`: the subject of their key")
	requireOneFlagOf(cmd, "agent", "user")
}

func seatFlags(cmd *cobra.Command, seat *api.SeatClaim) {
	cmd.Flags().StringVar((*string)(&seat.Role), "role", "", "the `role`: reviewer, approver, watcher or collaborator")
	requireFlags(cmd, "role")
	partyFlags(cmd, &seat.Party)
}

var seatOutcomes = map[api.SeatOutcome]string{
	api.Inserted:  "%s is seated as %s.\n",
	api.Claimed:   "%s has taken over a seat as %s.\n",
	api.Unchanged: "%s was seated as %s already.\n",
}

func taskSeat() *cobra.Command {
	var in api.SeatClaim
	cmd := &cobra.Command{Use: "seat ID --role ROLE (--agent ID | --user ID)", Short: "Give an agent or a person a role on a task", Args: oneID}
	seatFlags(cmd, &in)
	cmd.Flags().StringVar(&in.Replaces, "replaces", "", "take over the seat of this `occupant`, who has not decided yet")
	optional := cmd.Flags().Bool("optional", false, "the gate does not wait for this seat")
	return remote(cmd, func(ctx context.Context, c client.Client, args []string) error {
		if *optional {
			in.DecisionRequired = new(false)
		}
		seated, err := c.ClaimSeat(ctx, args[0], in)
		if err != nil {
			return err
		}
		return answer(cmd, seated, fmt.Sprintf(seatOutcomes[seated.Outcome], in.AgentID+in.UserID, in.Role)+standingOf(ctx, c, args[0]))
	})
}

func taskUnseat() *cobra.Command {
	var in api.SeatClaim
	cmd := &cobra.Command{Use: "unseat ID --role ROLE (--agent ID | --user ID)", Short: "Take a role from an agent or a person", Args: oneID}
	seatFlags(cmd, &in)
	return changesTask(cmd, func(ctx context.Context, c client.Client, id string) (api.Task, error) {
		who, err := in.Participant()
		if err != nil {
			return api.Task{}, err
		}
		if err := c.RemoveSeat(ctx, id, in.Role, who.ID, ""); err != nil {
			return api.Task{}, err
		}
		notef(cmd, "%s has no seat as %s now.", who.ID, in.Role)
		return c.Task(ctx, id)
	})
}

func taskReassign() *cobra.Command {
	cmd := &cobra.Command{Use: "reassign ID (--agent ID | --none)", Short: "Give a task's work to another agent", Args: oneID}
	agent := cmd.Flags().String("agent", "", "the new assignee's `id`")
	none := cmd.Flags().Bool("none", false, "leave the task with no assignee")
	requireOneFlagOf(cmd, "agent", "none")
	return changesTask(cmd, func(ctx context.Context, c client.Client, id string) (api.Task, error) {
		if *agent == "" && !*none {
			return api.Task{}, usageErrorf("--agent is empty; to unassign the task, use --none")
		}
		return c.Reassign(ctx, id, api.Reassignment{AgentID: *agent})
	})
}

func taskWake() *cobra.Command {
	var who api.Party
	cmd := &cobra.Command{Use: "wake ID (--agent ID | --user ID)", Short: "Ask a participant to take another turn", Args: oneID}
	partyFlags(cmd, &who)
	return remote(cmd, func(ctx context.Context, c client.Client, args []string) error {
		run, err := c.Wake(ctx, args[0], api.WakeRequest{Party: who})
		if err != nil {
			return err
		}
		return answer(cmd, api.RunReply{Run: run},
			fmt.Sprintf("%s has a %s run as %s.\n", who.AgentID+who.UserID, run.Status, run.Role)+standingOf(ctx, c, args[0]))
	})
}

func taskToken() *cobra.Command {
	var in api.NewSession
	cmd := &cobra.Command{
		Use: "token ID --agent ID", Short: "Print a session token, to connect an MCP client by hand", Args: oneID,
		Example: "  export QUORATE_TOKEN=$(quorate task token rate-limit --agent security)",
	}
	cmd.Flags().StringVar(&in.AgentID, "agent", "", "the `id` of the agent that the token acts as")
	requireFlags(cmd, "agent")
	return remote(cmd, func(ctx context.Context, c client.Client, args []string) error {
		opened, err := c.OpenSession(ctx, args[0], in)
		if err != nil {
			return err
		}
		return answer(cmd, opened, opened.Token)
	})
}
