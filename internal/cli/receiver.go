package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"quorate/internal/api"
	"quorate/internal/cli/client"
)

func receiverCommand() *cobra.Command {
	return group("receiver", "See how notifications are getting through", receiverList(), receiverTest(), receiverRetry())
}

func receiverList() *cobra.Command {
	cmd := &cobra.Command{Use: "list", Short: "List the receivers, with each one's backlog and last failure", Args: noArguments}
	return remote(cmd, func(ctx context.Context, c client.Client, _ []string) error {
		receivers, err := c.Receivers(ctx)
		if err != nil {
			return err
		}
		return answerList(cmd, "receivers", receivers, []string{"NAME", "TYPE", "WAITING", "GIVEN UP", "LAST FAILURE"}, func(r api.Receiver) []string {
			count := func(n int) string {
				if r.AtLeast && n > 0 {
					return strconv.Itoa(n) + "+"
				}
				return strconv.Itoa(n)
			}
			failure := ""
			if r.LastFailure != nil {
				failure = r.LastFailure.At.Local().Format(time.DateTime) + ": " + r.LastFailure.Reason
			}
			return []string{r.Name, r.Type, count(r.Waiting), count(r.GivenUp), cell(failure)}
		})
	})
}

func receiverTest() *cobra.Command {
	cmd := &cobra.Command{Use: "test NAME", Short: "Send a receiver a test. Mail goes to you", Args: oneArgument("NAME")}
	return remote(cmd, func(ctx context.Context, c client.Client, args []string) error {
		result, err := c.TestReceiver(ctx, args[0])
		if err != nil {
			return err
		}
		if !result.Delivered {
			return errors.Join(answer(cmd, result, ""), fmt.Errorf("the test of %s failed: %s", args[0], result.Reason))
		}
		return answer(cmd, result, args[0]+" took the test.")
	})
}

func receiverRetry() *cobra.Command {
	cmd := &cobra.Command{Use: "retry NAME", Short: "Send again the messages that were given up", Args: oneArgument("NAME")}
	return remote(cmd, func(ctx context.Context, c client.Client, args []string) error {
		receivers, err := c.Receivers(ctx)
		if err != nil {
			return err
		}
		// A receiver that still refuses gives messages up as fast as they are retried, so the count at the start bounds the work.
		givenUp := 0
		if i := slices.IndexFunc(receivers, func(r api.Receiver) bool { return r.Name == args[0] }); i >= 0 {
			givenUp = receivers[i].GivenUp
		}
		var total api.Retried
		for first := true; first || total.More && total.Count < givenUp; first = false {
			batch, err := c.RetryReceiver(ctx, args[0])
			if err != nil {
				return err
			}
			total = api.Retried{Count: total.Count + batch.Count, More: batch.More}
		}
		if total.More {
			notef(cmd, "Others are still given up. See `quorate receiver list`, and run this again.")
		}
		return answer(cmd, total, fmt.Sprintf("Messages queued again for %s: %d.", args[0], total.Count))
	})
}
