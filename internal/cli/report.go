package cli

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"quorate/internal/api"
	"quorate/internal/cli/client"
)

func reportCommand() *cobra.Command {
	var filter api.ReportFilter
	cmd := &cobra.Command{
		Use: "report", Short: "Sum up the tasks that ended in a period, and each reviewer's verdicts", Args: noArguments,
		Example: `  quorate report --since 2026-12-01 --until 2026-12-31`,
	}
	periodFlags(cmd, &filter.Period)
	cmd.Flags().StringVar(&filter.WorkflowID, "workflow", "", "only tasks of this `workflow`")
	return remote(cmd, func(ctx context.Context, c client.Client, _ []string) error {
		report, err := c.Report(ctx, filter)
		if err != nil {
			return err
		}
		return answer(cmd, report, reportText(report))
	})
}

func reportText(r api.Report) string {
	if r.Ended == 0 {
		return "No task ended in that period."
	}
	facts := [][]string{{"Ended", fmt.Sprintf("%d: %d released, %d overridden, %d rejected, %d cancelled", r.Ended, r.Released, r.Overridden, r.Rejected, r.Cancelled)}}
	if r.Released+r.Overridden > 0 {
		facts = append(facts, []string{"Time to release", fmt.Sprintf("median %s, nine in ten within %s", span(r.TimeToRelease.MedianSeconds), span(r.TimeToRelease.P90Seconds))})
	}
	facts = append(facts, []string{"Sent back", fmt.Sprintf("%d of them (%s); times in all: %d", r.SentBack.Tasks, percent(r.SentBack.Share), r.SentBack.Times)})
	if len(r.Reviewers) == 0 {
		return columns(facts...)
	}
	rows := [][]string{{"REVIEWER", "TYPE", "VERDICTS", "APPROVED", "MEDIAN TIME", "THEN REJECTED BY ANOTHER"}}
	for _, who := range r.Reviewers {
		rows = append(rows, []string{
			who.ID, who.Type, strconv.Itoa(who.Verdicts), percent(who.ApprovalShare), span(who.TimeToDecide.MedianSeconds),
			fmt.Sprintf("%d (%s)", who.Overturned, percent(who.OverturnedShare)),
		})
	}
	return columns(facts...) + "\n" + columns(rows...)
}

func percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }

func span(seconds float64) string {
	return time.Duration(seconds * float64(time.Second)).Round(time.Second).String()
}
