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
	all       figures
	days      []day
	reviewers map[policy.Participant]*Reviewer
}

type day struct {
	date string
	figures
}

func (t *totals) add(at task.Instant, summary *Summary) {
	if date := at.Time().Format(time.DateOnly); len(t.days) == 0 || t.days[len(t.days)-1].date != date {
		t.days = append(t.days, day{date: date})
	}
	t.all.add(summary)
	t.days[len(t.days)-1].add(summary)
	for _, r := range summary.Reviewers {
		sum := cmp.Or(t.reviewers[r.Who], &Reviewer{Who: r.Who})
		sum.Verdicts, sum.Approvals, sum.Overturned = sum.Verdicts+r.Verdicts, sum.Approvals+r.Approvals, sum.Overturned+r.Overturned
		sum.Times, t.reviewers[r.Who] = append(sum.Times, r.Times...), sum
	}
}

type figures struct {
	tally     api.Tally
	sentBack  api.SentBack
	toRelease []time.Duration
}

func (f *figures) add(summary *Summary) {
	f.tally.Ended++
	switch summary.Outcome {
	case task.OutcomeReleased:
		f.tally.Released++
	case task.OutcomeOverridden:
		f.tally.Overridden++
	case task.OutcomeRejected:
		f.tally.Rejected++
	case task.OutcomeCancelled:
		f.tally.Cancelled++
	}
	if summary.Outcome.Passes() {
		f.toRelease = append(f.toRelease, summary.Took)
	}
	f.sentBack.Times += summary.SentBack
	f.sentBack.Tasks += min(summary.SentBack, 1)
	f.sentBack.Share = share(f.sentBack.Tasks, f.tally.Ended)
}

func (f *figures) view() api.Figures {
	return api.Figures{Tally: f.tally, TimeToRelease: durations(f.toRelease), SentBack: f.sentBack}
}

func (t *totals) report() api.Report {
	report := api.Report{Figures: t.all.view(), Days: []api.DayReport{}, Reviewers: []api.ReviewerReport{}}
	for _, day := range t.days {
		report.Days = append(report.Days, api.DayReport{Date: day.date, Figures: day.view()})
	}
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
