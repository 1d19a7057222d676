package cli

import (
	"context"
	"fmt"

	awsconfig "github.com/aws/aws-sdk-go-v2/config"
	"github.com/spf13/cobra"

	"quorate/internal/cli/replay"
)

func replayCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "replay BUCKET",
		Short: "On AWS, retry the stream records that failed every retry",
		Long: "Gives each batch in BUCKET, the stack's output FailedRecordsBucket, to the function that failed it.\n" +
			"A batch is removed once it succeeds, so it is safe to run this again. It uses your AWS credentials.",
		Args: oneArgument("BUCKET"),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			config, err := awsconfig.LoadDefaultConfig(ctx)
			if err != nil {
				return err
			}
			bucket := replay.Open(config, args[0])
			keys, err := bucket.Batches(ctx)
			if err != nil {
				return err
			}
			left := len(keys)
			for _, key := range keys {
				switch err := bucket.Replay(ctx, key); {
				case err == nil:
					left--
				case ctx.Err() != nil:
					return context.Cause(ctx)
				default:
					notef(cmd, "%s: %v", key, err)
				}
			}
			fmt.Fprintf(cmd.OutOrStdout(), "Batches replayed: %d of %d.\n", len(keys)-left, len(keys))
			if left > 0 {
				return fmt.Errorf("batches left in %s: %d; mend the cause, and run this again", args[0], left)
			}
			return nil
		},
	}
}
