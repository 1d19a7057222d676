package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"quorate/internal/storage/table"
	"quorate/localstack"
)

const progressEvery = 2 * time.Second

func backupCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "backup FILE", Short: "Write all the data to a file, while the server runs", Args: oneArgument("FILE"),
	}
	return onStore(cmd, func(ctx context.Context, job *storeJob, args []string) (string, error) {
		err := job.onTable(ctx, func(t table.Table) error { return localstack.Backup(ctx, t, args[0], &job.Progress) })
		return fmt.Sprintf("Wrote %d items to %s.", job.Items.Load(), args[0]), err
	})
}

func restoreCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "restore FILE", Short: "Fill an empty store from a backup", Args: oneArgument("FILE")}
	return onStore(cmd, func(ctx context.Context, job *storeJob, args []string) (string, error) {
		err := localstack.RestoreFile(ctx, args[0], job.folder, job.dynamoTable, &job.Progress)
		return fmt.Sprintf("Restored %d items. Keys work as they did when the backup was taken: revoke again any that were revoked since.\n"+
			"A backup holds no signing key, so tokens work only where the old one is in use.", job.Items.Load()), err
	})
}
