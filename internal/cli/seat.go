package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"quorate/internal/api"
	"quorate/internal/cli/client"
	"quorate/internal/cli/explain"
	"quorate/internal/policy"
	rules "quorate/internal/task"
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
	reasonFlag(cmd, &seat.Reason)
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
	return remote(cmd, func(ctx context.Context, c client.Client, args []string) error {
		if err := unseat(ctx, c, args[0], in); err != nil {
			return err
		}
		task, err := c.Task(ctx, args[0])
		if err != nil {
			return fmt.Errorf("the seat was removed, but the task could not be read: %w", err)
		}
		notef(cmd, "%s has no seat as %s now.", in.AgentID+in.UserID, in.Role)
		return answer(cmd, api.TaskReply{Task: task}, explain.Standing(task))
	})
}

// unseat fails if there was no seat to remove. The server answers alike either way, so that a request can be repeated,
// and may waive a seat at a later step, which the task does not list. So it is the trail that tells.
func unseat(ctx context.Context, c client.Client, id string, in api.SeatClaim) error {
	who, err := in.Participant()
	if err != nil {
		return err
	}
	task, err := c.Task(ctx, id)
	if err != nil {
		return err
	}
	noSeat := fmt.Errorf("%s has no seat as %s, so nothing was removed; to see the seats: %s", partyName(in.Party), in.Role, explain.TaskCommand(id, "show"))
	name := who.ID
	// The route takes a bare name, which an agent and a person may share.
	if seatOf(task, in.Role, api.Party{AgentID: in.UserID, UserID: in.AgentID}) != nil {
		seat := seatOf(task, in.Role, in.Party)
		if seat == nil {
			return noSeat
		}
		name = seat.ID
	}

	before, err := c.LastSeq(ctx, id)
	if err != nil {
		return err
	}
	if err := c.RemoveSeat(ctx, id, in.Role, name, in.Reason); err != nil {
		return err
	}
	lines, err := c.TrailAfter(ctx, id, before)
	if err == nil && !slices.ContainsFunc(lines, func(line client.TrailLine) bool {
		return line.Action == rules.ParticipantRemoved && line.Details.Role == in.Role && line.Details.AgentID+line.Details.UserID == who.ID
	}) {
		return noSeat
	}
	return err
}

func seatOf(task api.Task, role policy.Role, holder api.Party) *api.Seat {
	if at := slices.IndexFunc(task.Seats, func(seat api.Seat) bool { return seat.Role == role && seat.Party == holder }); at >= 0 {
		return &task.Seats[at]
	}
	return nil
}

func taskReassign() *cobra.Command {
	cmd := &cobra.Command{Use: "reassign ID (--agent ID | --none)", Short: "Give a task's work to another agent", Args: oneID}
	var in api.Reassignment
	reasonFlag(cmd, &in.Reason)
	cmd.Flags().StringVar(&in.AgentID, "agent", "", "the new assignee's `id`")
	none := cmd.Flags().Bool("none", false, "leave the task with no assignee")
	requireOneFlagOf(cmd, "agent", "none")
	return changesTask(cmd, func(ctx context.Context, c client.Client, task api.Task) (api.Task, error) {
		if in.AgentID == "" && !*none {
			return api.Task{}, usageErrorf("--agent is empty; to unassign the task, use --none")
		}
		return c.Reassign(ctx, task.ID, in)
	})
}

func taskWake() *cobra.Command {
	var in api.WakeRequest
	cmd := &cobra.Command{Use: "wake ID (--agent ID | --user ID)", Short: "Ask a participant to take another turn, which sets their approval aside", Args: oneID}
	partyFlags(cmd, &in.Party)
	reasonFlag(cmd, &in.Reason)
	return remote(cmd, func(ctx context.Context, c client.Client, args []string) error {
		run, err := c.Wake(ctx, args[0], in)
		if err != nil {
			return err
		}
		return answer(cmd, api.RunReply{Run: run},
			fmt.Sprintf("%s has a %s run as %s.\n", in.AgentID+in.UserID, run.Status, run.Role)+standingOf(ctx, c, args[0]))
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
