package cli

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"quorate/internal/api"
	"quorate/internal/cli/client"
	"quorate/internal/cli/explain"
)

func personCommand() *cobra.Command {
	return group("person", "Register, change and disable people", personSet(), personList(),
		personSwitch("disable", "Refuse a person's keys, and stop counting their approvals at gates that have yet to pass", true),
		personSwitch("enable", "Let a disabled person's keys work again", false))
}

func personSet() *cobra.Command {
	cmd := &cobra.Command{
		Use: "set ID", Aliases: []string{"add"}, Short: "Register a person, or change the details that you give", Args: oneID,
		Example: `  quorate person add mira --name "Mira Okafor" --email mira@example.com --login github=mokafor`,
	}
	cmd.Flags().String("name", "", "the `name` to show")
	cmd.Flags().String("email", "", "their email `address`")
	logins := map[string]string{}
	cmd.Flags().Func("login", "their login at a forge, or at sign_in, as `NAME=LOGIN`; NAME= removes it (repeatable)", func(pair string) error {
		name, login, found := strings.Cut(pair, "=")
		if logins[name] = login; !found {
			return fmt.Errorf("write it as NAME=LOGIN, such as github=%s", pair)
		}
		return nil
	})
	return remote(cmd, func(ctx context.Context, c client.Client, args []string) error {
		before, err := findPerson(ctx, c, args[0])
		if err != nil {
			return err
		}
		in := api.PersonEdit{Name: ifGiven(cmd, "name"), Email: ifGiven(cmd, "email")}
		if len(logins) > 0 {
			if in.Logins, err = mergeLogins(orZero(before).Logins, logins); err != nil {
				return err
			}
		}
		person, err := c.PutPerson(ctx, args[0], in)
		if err != nil {
			return err
		}
		if !person.CanVote && !person.Disabled && person.VotesOnly != api.AfterSignIn {
			text := "%s cannot vote without a key. To make one: %s"
			if person.VotesOnly == api.OnForge {
				text = "%s can review pull requests on the forge. To vote elsewhere they need a key: %s"
			}
			notef(cmd, text, person.ID,
				explain.Command("keys", "create", "--remote", "--role", "user", "--subject", person.ID))
		}
		text := "Changed person %s."
		if before == nil {
			text = "Added person %s."
		} else if reflect.DeepEqual(*before, person) {
			text = "Nothing changed: %s is registered like this already."
		}
		return answer(cmd, api.PersonReply{Person: person}, fmt.Sprintf(text, person.ID))
	})
}

func mergeLogins(present, changes map[string]string) (map[string]string, error) {
	merged := map[string]string{}
	maps.Copy(merged, present)
	for name, login := range changes {
		switch {
		case login != "":
			merged[name] = login
		case merged[name] == "":
			return nil, fmt.Errorf("there is no login at %q to remove, so nothing was changed; to see the logins: quorate person list", name)
		default:
			delete(merged, name)
		}
	}
	return merged, nil
}

// findPerson returns nil if nobody has the id.
func findPerson(ctx context.Context, c client.Client, id string) (*api.Person, error) {
	people, err := client.All(ctx, c.People)
	if at := slices.IndexFunc(people, func(person api.Person) bool { return person.ID == id }); at >= 0 {
		return &people[at], nil
	}
	return nil, err
}

func personSwitch(verb, short string, disabled bool) *cobra.Command {
	cmd := &cobra.Command{Use: verb + " ID", Short: short, Args: oneID}
	return remote(cmd, func(ctx context.Context, c client.Client, args []string) error {
		before, err := findPerson(ctx, c, args[0])
		if err != nil {
			return err
		}
		// The server would register a misspelt id, and leave the one who was meant as they are.
		if before == nil {
			return fmt.Errorf("there is no person %q; to find the id: quorate person list", args[0])
		}
		person, err := c.PutPerson(ctx, args[0], api.PersonEdit{Disabled: &disabled})
		if err != nil {
			return err
		}
		text := "%s is %sd now."
		if before.Disabled == disabled {
			text = "%s was %sd already."
		}
		return answer(cmd, api.PersonReply{Person: person}, fmt.Sprintf(text, person.ID, verb))
	})
}

func personList() *cobra.Command {
	cmd := &cobra.Command{Use: "list", Short: "List the people", Args: noArguments}
	return remote(cmd, func(ctx context.Context, c client.Client, _ []string) error {
		people, err := client.All(ctx, c.People)
		if err != nil {
			return err
		}
		return answerList(cmd, "people", people, []string{"ID", "CAN VOTE", "EMAIL", "LOGINS", "NAME"}, func(person api.Person) []string {
			var logins []string
			for _, name := range slices.Sorted(maps.Keys(person.Logins)) {
				logins = append(logins, name+"="+person.Logins[name])
			}
			return []string{person.ID, canVote(person), cell(person.Email), cell(logins...), cell(person.Name)}
		})
	})
}

func canVote(person api.Person) string {
	switch {
	case person.Disabled:
		return "disabled"
	case person.CanVote:
		return "yes"
	case person.VotesOnly == api.OnForge:
		return "on a forge"
	case person.VotesOnly == api.AfterSignIn:
		return "after sign-in"
	}
	return "no key"
}
