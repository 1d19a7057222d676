package cli

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"quorate/internal/base/sleep"
	"quorate/internal/cli/worker"
	"quorate/internal/followup"
	"quorate/internal/storage/store"
	"quorate/internal/storage/table"
	"quorate/localstack"
)

const progressEvery = 2 * time.Second

// storeJob is a command that works straight on a store, for a while.
type storeJob struct {
	folder      localstack.Folder
	dynamoTable string
	localstack.Progress
}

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

func reindexCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "reindex", Short: "Rebuild every list, and finish what lost stream records left undone", Args: noArguments}
	var shards int
	cmd.Flags().IntVar(&shards, "shards", 0, "spread each list over this `number` of partitions, for more writes a second on DynamoDB")
	return onStore(cmd, func(ctx context.Context, job *storeJob, _ []string) (string, error) {
		if err := followup.CheckShards(shards); err != nil && cmd.Flags().Changed("shards") {
			return "", err
		}
		err := job.onTable(ctx, func(t table.Table) error {
			if shards != 0 {
				notef(cmd, "A change of the number of shards waits twice for running servers to learn of it, so it takes half a minute or more.")
			}
			if err := localstack.Reindex(ctx, t, shards, &job.Progress); err != nil {
				return err
			}
			stored, err := store.New(t).Shards(ctx)
			shards = stored.Count
			return err
		})
		return fmt.Sprintf("Tasks reindexed: %d. Stray list entries removed: %d. Shards of each list: %d.", job.Reindexed.Load(), job.Strays.Load(), shards), err
	})
}

// onStore gives a command the flags that name a store, and shows its progress.
func onStore(cmd *cobra.Command, run func(context.Context, *storeJob, []string) (result string, err error)) *cobra.Command {
	job := &storeJob{}
	storageFlags(cmd, &job.folder, &job.dynamoTable)
	cmd.MarkFlagsMutuallyExclusive("data", "dynamodb")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if worker.InsideTurn() {
			return errAdminInsideTurn
		}
		job.Warn = func(format string, args ...any) { notef(cmd, "warning: "+format, args...) }
		showing, stop := context.WithCancel(cmd.Context())
		var shown sync.WaitGroup
		shown.Go(func() {
			for sleep.For(showing, progressEvery) == nil {
				progress(cmd)("%s", job.status())
			}
		})
		result, err := run(cmd.Context(), job, args)
		stop()
		shown.Wait()
		if err != nil {
			return err
		}
		return writeLines(cmd.OutOrStdout(), result)
	}
	return cmd
}

func (j *storeJob) status() string {
	if tasks := j.Reindexed.Load(); tasks > 0 {
		return fmt.Sprintf("%d tasks reindexed", tasks)
	}
	if items := j.Items.Load(); items > 0 {
		return fmt.Sprintf("%d items copied", items)
	}
	return "reading"
}

func (j *storeJob) onTable(ctx context.Context, work func(table.Table) error) error {
	storage, err := localstack.OpenExisting(ctx, j.folder, j.dynamoTable)
	if err != nil {
		return err
	}
	return errors.Join(work(storage.Table), storage.Close())
}
