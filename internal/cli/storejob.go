package cli

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/spf13/cobra"

	"quorate/internal/base/sleep"
	"quorate/internal/cli/worker"
	"quorate/internal/storage/table"
	"quorate/localstack"
)

// storeJob is a command that works straight on a store, for a while.
type storeJob struct {
	folder      localstack.Folder
	dynamoTable string
	localstack.Progress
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
