package audit

import (
	"cmp"
	"context"
	"slices"
	"time"

	"quorate/internal/api"
	"quorate/internal/policy"
	"quorate/internal/task"
)

// summariesAtOnce is small, since the last read runs past the end of the period.
const summariesAtOnce = 200

// Report sums up the tasks that ended in a period. It reads one summary for each, and no task.
func Report(ctx context.Context, store Store, filter api.ReportFilter) (api.Report, error) {
	since, until, err := parsePeriod(filter.Period)
	sum := totals{reviewers: map[policy.Participant]*Reviewer{}}
	for after, more := "", true; more && err == nil; {
		var found []Positioned
		found, more, err = store.AuditEntries(ctx, Parts{Ends: true}, since, until, after, summariesAtOnce)
		for _, entry := range found {
			after = entry.Position
			if cmp.Or(filter.WorkflowID, entry.Summary.WorkflowID) == entry.Summary.WorkflowID {
				sum.add(entry.At, entry.Summary)
			}
		}
	}
	return sum.report(), err
}

type totals struct {
	api.Report
	toRelease []time.Duration
	reviewers map[policy.Participant]*Reviewer
}

func (t *totals) add(at task.Instant, summary *Summary) {
	if date := at.Time().Format(time.DateOnly); len(t.Days) == 0 || t.Days[len(t.Days)-1].Date != date {
		t.Days = append(t.Days, api.DayReport{Date: date})
	}
	countOutcome(&t.Tally, summary.Outcome)
	countOutcome(&t.Days[len(t.Days)-1].Tally, summary.Outcome)
	if summary.Outcome.Passes() {
		t.toRelease = append(t.toRelease, summary.Took)
	}
	t.SentBack.Times += summary.SentBack
	t.SentBack.Tasks += min(summary.SentBack, 1)
	for _, r := range summary.Reviewers {
		sum := cmp.Or(t.reviewers[r.Who], &Reviewer{Who: r.Who})
		sum.Verdicts, sum.Approvals, sum.Overturned = sum.Verdicts+r.Verdicts, sum.Approvals+r.Approvals, sum.Overturned+r.Overturned
		sum.Times, t.reviewers[r.Who] = append(sum.Times, r.Times...), sum
	}
}

func countOutcome(tally *api.Tally, outcome task.Outcome) {
	tally.Ended++
	switch outcome {
	case task.OutcomeReleased:
		tally.Released++
	case task.OutcomeOverridden:
		tally.Overridden++
	case task.OutcomeRejected:
		tally.Rejected++
	case task.OutcomeCancelled:
		tally.Cancelled++
	}
}

func (t *totals) report() api.Report {
	report := t.Report
	report.TimeToRelease, report.SentBack.Share = durations(t.toRelease), share(t.SentBack.Tasks, t.Ended)
	report.Days, report.Reviewers = append([]api.DayReport{}, t.Days...), []api.ReviewerReport{}
	for who, r := range t.reviewers {
		report.Reviewers = append(report.Reviewers, api.ReviewerReport{
			ID: who.ID, Type: api.TypeOf(who), Verdicts: r.Verdicts, Approvals: r.Approvals, ApprovalShare: share(r.Approvals, r.Verdicts),
			TimeToDecide: durations(r.Times), Overturned: r.Overturned, OverturnedShare: share(r.Overturned, r.Approvals),
		})
	}
	slices.SortFunc(report.Reviewers, func(a, b api.ReviewerReport) int {
		return cmp.Or(b.Verdicts-a.Verdicts, cmp.Compare(a.ID, b.ID), cmp.Compare(a.Type, b.Type))
	})
	return report
}

func share(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }

func durations(times []time.Duration) api.Durations {
	n := len(times)
	if n == 0 {
		return api.Durations{}
	}
	slices.Sort(times)
	return api.Durations{MedianSeconds: ((times[(n-1)/2] + times[n/2]) / 2).Seconds(), P90Seconds: times[(9*n+9)/10-1].Seconds()}
}
