package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/spf13/cobra"

	"quorate/internal/api"
	"quorate/internal/base/environment"
	"quorate/internal/cli/client"
	"quorate/internal/cli/worker"
	"quorate/internal/identity"
	"quorate/internal/storage/store"
	"quorate/internal/workflow/file"
	"quorate/localstack"
)

func keysCommand() *cobra.Command {
	return group("keys", "Make, list and revoke keys", keysCreate(), keysList(), keysRevoke())
}

func keysCreate() *cobra.Command {
	var (
		in          api.NewKey
		folder      localstack.Folder
		dynamoTable string
		overREST    bool
	)
	cmd := &cobra.Command{
		Use: "create --role ROLE --subject NAME", Short: "Write a new key straight to the store, and print it", Args: noArguments,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			var key api.IssuedKey
			if overREST {
				err = connected(func(c client.Client) (err error) {
					key, err = c.CreateKey(cmd.Context(), in)
					return err
				})
			} else {
				key, err = storeKey(cmd, folder, dynamoTable, in)
			}
			if err != nil {
				return err
			}
			return answer(cmd, key, key.Secret)
		},
	}
	cmd.Flags().StringVar((*string)(&in.Role), "role", "", "the key's `role`: viewer, user, admin or agent")
	cmd.Flags().StringVar(&in.Subject, "subject", "", "the holder's `id`: a person's user id, or an agent's id")
	cmd.Flags().Func("expires", "stop working after this `duration`, such as 12h or 90d (default: never)", func(text string) error {
		lifetime, ok := file.ParseDuration(text)
		if in.ExpiresAt = time.Now().Add(lifetime); !ok {
			return errors.New("write a length of time, such as 12h or 90d")
		}
		return nil
	})
	cmd.Flags().BoolVar(&overREST, "remote", false, "ask the server at QUORATE_URL instead, as an admin")
	storageFlags(cmd, &folder, &dynamoTable)
	jsonFlag(cmd)
	requireFlags(cmd, "role", "subject")
	cmd.MarkFlagsMutuallyExclusive("data", "dynamodb", "remote")
	return cmd
}

func storeKey(cmd *cobra.Command, folder localstack.Folder, dynamoTable string, in api.NewKey) (api.IssuedKey, error) {
	if worker.InsideTurn() {
		return api.IssuedKey{}, errAdminInsideTurn
	}
	if _, err := os.Stat(folder.DatabasePath()); dynamoTable == "" && errors.Is(err, fs.ErrNotExist) {
		notef(cmd, "warning: %s held no data, so this starts a new store there. Its keys work only on a server with that data folder.\n"+
			"For a server that you have already, give its folder with --data, or use --remote.", absolute(folder))
	}
	storage, err := localstack.OpenStorage(cmd.Context(), folder, dynamoTable)
	if err != nil {
		return api.IssuedKey{}, err
	}
	directory := identity.Directory{Store: store.New(storage.Table), Environment: environment.Real}
	key, err := directory.CreateKey(cmd.Context(), identity.Operator(), in)
	return key, errors.Join(err, storage.Close())
}

func keysList() *cobra.Command {
	cmd := &cobra.Command{Use: "list", Short: "List the keys, without their secrets", Args: noArguments}
	return remote(cmd, func(ctx context.Context, c client.Client, _ []string) error {
		keys, err := client.All(ctx, c.Keys)
		if err != nil {
			return err
		}
		return answerList(cmd, "keys", keys, []string{"ID", "ROLE", "SUBJECT", "CREATED", "EXPIRES", "LAST USED", "REVOKED"}, func(key api.Key) []string {
			role := string(key.Role)
			if key.SignIn {
				role += " (sign-in)"
			}
			return []string{key.ID, role, key.Subject, localTime(key.CreatedAt), timeCell(key.ExpiresAt), timeCell(key.LastUsedAt), timeCell(key.RevokedAt)}
		})
	})
}

func timeCell(at time.Time) string {
	if at.IsZero() {
		return cell()
	}
	return localTime(at)
}

func keysRevoke() *cobra.Command {
	cmd := &cobra.Command{Use: "revoke ID", Short: "Stop a key from working, given its id or the key itself", Args: oneID}
	return remote(cmd, func(ctx context.Context, c client.Client, args []string) error {
		id := args[0]
		if inner, isKey := identity.KeyID(id); isKey {
			id = inner
		}
		if err := c.RevokeKey(ctx, id); err != nil {
			return err
		}
		return answer(cmd, map[string]string{"revoked": id}, fmt.Sprintf("Revoked key %s.", id))
	})
}
