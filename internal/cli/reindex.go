package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"quorate/internal/followup"
	"quorate/internal/storage/store"
	"quorate/internal/storage/table"
	"quorate/localstack"
)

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
