package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/internal/cli/client"
)

func groupCommand() *cobra.Command {
	return group("group", "Keep the groups of people that gates name", groupSet(), groupAdd(), groupRemove(), groupShow(), groupList(), groupDelete())
}

// idAndPeople asks for at least one person, so that an unset shell variable cannot empty a group.
func idAndPeople(cmd *cobra.Command, args []string) error {
	if err := oneID(cmd, args[:min(1, len(args))]); err != nil || len(args) > 1 {
		return err
	}
	return errors.New("PERSON is missing")
}

func groupSet() *cobra.Command {
	cmd := &cobra.Command{
		Use: "set ID PERSON...", Short: "Create a group, or replace its members", Args: idAndPeople,
		Example: "  quorate group set backend ada mira",
	}
	return remote(cmd, func(ctx context.Context, c client.Client, args []string) error {
		return putGroup(cmd, c, args[0], args[1:])
	})
}

func groupAdd() *cobra.Command {
	cmd := &cobra.Command{Use: "add ID PERSON...", Short: "Add people to a group, which is created if it is new", Args: idAndPeople}
	return remote(cmd, func(ctx context.Context, c client.Client, args []string) error {
		present, err := c.Group(ctx, args[0])
		isNew := refusal.NotFound.Is(err)
		if err != nil && !isNew {
			return err
		}
		for _, id := range args[1:] {
			if slices.Contains(present.Members, id) {
				notef(cmd, "%s was a member already.", id)
			}
		}
		if err = putGroup(cmd, c, args[0], append(present.Members, args[1:]...)); err == nil && isNew {
			notef(cmd, "There was no group %s, so it has been created.", args[0])
		}
		return err
	})
}

func groupRemove() *cobra.Command {
	cmd := &cobra.Command{Use: "remove ID PERSON...", Short: "Take people out of a group", Args: idAndPeople}
	return remote(cmd, func(ctx context.Context, c client.Client, args []string) error {
		present, err := c.Group(ctx, args[0])
		if err != nil {
			return err
		}
		kept, absent := without(present.Members, args[1:])
		if len(absent) > 0 {
			return fmt.Errorf("group %s has no member %q, so nobody was removed; its members are: %s", present.ID, absent[0], cell(firstFew(present.Members)))
		}
		return putGroup(cmd, c, present.ID, kept)
	})
}

func putGroup(cmd *cobra.Command, c client.Client, id string, members []string) error {
	reply, err := c.PutGroup(cmd.Context(), id, members)
	if err != nil {
		return err
	}
	for _, warning := range reply.Warnings {
		notef(cmd, "warning: %s", warning)
	}
	return answer(cmd, reply, fmt.Sprintf("Group %s has %s.", id, cmp.Or(firstFew(reply.Group.Members), "no members")))
}

func groupShow() *cobra.Command {
	cmd := &cobra.Command{Use: "show ID", Short: "Print a group's members, one a line", Args: oneID}
	return remote(cmd, func(ctx context.Context, c client.Client, args []string) error {
		found, err := c.Group(ctx, args[0])
		if err != nil {
			return err
		}
		if len(found.Members) == 0 {
			notef(cmd, "Group %s has no members.", found.ID)
		}
		return answer(cmd, api.GroupReply{Group: found}, strings.Join(found.Members, "\n"))
	})
}

func groupList() *cobra.Command {
	cmd := &cobra.Command{Use: "list", Short: "List the groups", Args: noArguments}
	return remote(cmd, func(ctx context.Context, c client.Client, _ []string) error {
		groups, err := client.All(ctx, c.Groups)
		if err != nil {
			return err
		}
		return answerList(cmd, "groups", groups, []string{"ID", "SIZE", "MEMBERS"}, func(g api.Group) []string {
			return []string{g.ID, strconv.Itoa(len(g.Members)), cell(firstFew(g.Members))}
		})
	})
}

func groupDelete() *cobra.Command {
	cmd := &cobra.Command{Use: "delete ID", Short: "Delete a group", Args: oneID}
	return remote(cmd, func(ctx context.Context, c client.Client, args []string) error {
		if err := c.DeleteGroup(ctx, args[0]); err != nil {
			return err
		}
		return answer(cmd, map[string]string{"deleted": args[0]}, fmt.Sprintf(
			"Deleted group %s. A task that needs it is stuck; to find them: quorate task list --state stuck", args[0]))
	})
}
