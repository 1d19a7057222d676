package lambda_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/base/refusal"
	"quorate/internal/followup"
	"quorate/internal/policy"
	"quorate/internal/task"
	"quorate/internal/telemetry"
	"quorate/test/harness"
	"quorate/test/lambda/template"
)

// metricsIn sums the metrics in a log, as CloudWatch reads its embedded metric format.
func metricsIn(t *testing.T, log string) map[string]float64 {
	sums := map[string]float64{}
	for line := range strings.Lines(log) {
		var fields map[string]any
		var record struct {
			AWS struct {
				Timestamp         int64
				CloudWatchMetrics []struct {
					Namespace  string
					Dimensions [][]string
					Metrics    []struct{ Name string }
				}
			} `json:"_aws"`
		}
		if json.Unmarshal([]byte(line), &fields) != nil || json.Unmarshal([]byte(line), &record) != nil {
			continue
		}
		for _, directive := range record.AWS.CloudWatchMetrics {
			require.Greater(t, record.AWS.Timestamp, int64(1e12), "a time is in milliseconds")
			for _, names := range directive.Dimensions {
				dimensions := harness.Map(names, func(name string) template.Dimension {
					return template.Dimension{Name: name, Value: fields[name].(string)}
				})
				for _, metric := range directive.Metrics {
					sums[template.Metric{Namespace: directive.Namespace, MetricName: metric.Name, Dimensions: dimensions}.String()] += fields[metric.Name].(float64)
				}
			}
		}
	}
	return sums
}

func emitted(t *testing.T, report func(*telemetry.Recorder)) map[string]float64 {
	var log strings.Builder
	recorder := telemetry.NewWithMetrics(&log, "quorate")
	report(recorder)
	recorder.Flush()
	return metricsIn(t, log.String())
}

func notFired(reason policy.Reason) (report task.NotFired) {
	report.Reason = reason
	return report
}

func everyMetric(t *testing.T) map[string]float64 {
	ctx, fault := t.Context(), errors.New("a fault")
	return emitted(t, func(r *telemetry.Recorder) {
		r.GuardNotFired(ctx, notFired(policy.EvaluationError))
		r.TerminationSuppressed(ctx, followup.Suppression{Reason: task.Reassigned, Err: fault})
		r.RecordFailed(ctx, "dispatch", "1", fault)
		r.RequestFailed(ctx, fault)
		r.DeliveryFailed(ctx, "hook", "1", true, fault)
		r.CensusTaken(followup.Census{})
		r.Swept()
		r.CanaryRead("dispatch")
		r.CanaryRead("terminateSessions")
	})
}

func TestEveryAlarmWatchesAMetricThatIsEmitted(t *testing.T) {
	stack, metrics := template.Load(t, "quorate"), everyMetric(t)
	for _, metric := range stack.FilteredMetrics() {
		metrics[metric.String()] = 1
	}
	for id, alarm := range stack.Alarms() {
		assert.Equal(t, []string{stack.Ref("AlarmTopic")}, alarm.AlarmActions, id)
		assert.NotEmpty(t, alarm.Watches(), id)
		for _, metric := range alarm.Watches() {
			if !strings.HasPrefix(metric.Namespace, "AWS/") {
				assert.Contains(t, metrics, metric.String(), id)
			}
		}
	}
}

func TestEveryFunctionHasItsErrorsAndThrottlesWatched(t *testing.T) {
	stack := template.Load(t, "quorate")
	var watched []string
	for _, alarm := range stack.Alarms() {
		watched = append(watched, harness.Map(alarm.Watches(), template.Metric.String)...)
	}
	for id := range template.All[template.Function](stack, "AWS::Serverless::Function") {
		assert.Subset(t, watched, []string{"AWS/Lambda Errors FunctionName=" + stack.Ref(id), "AWS/Lambda Throttles FunctionName=" + stack.Ref(id)})
	}
}

func TestOrdinaryWaitingSoundsNoAlarm(t *testing.T) {
	metrics := emitted(t, func(r *telemetry.Recorder) {
		r.GuardNotFired(t.Context(), notFired(policy.ThresholdNotMet))
		r.TerminationSuppressed(t.Context(), followup.Suppression{Reason: task.SeatClaimed, Retained: task.RunnerCapacity})
		r.TerminationSuppressed(t.Context(), followup.Suppression{Reason: task.Reassigned, Err: refusal.NotFound.Errorf("the task was deleted")})
	})
	assert.Equal(t, map[string]float64{
		"Quorate GuardsNotFired Reason=threshold_not_met,Stack=quorate":                               1,
		"Quorate TerminationsSuppressed Outcome=runner,Reason=participant_seat_claimed,Stack=quorate": 1,
		"Quorate TerminationsSuppressed Outcome=read_failed,Reason=task_reassigned,Stack=quorate":     1,
	}, metrics)
	for id, alarm := range template.Load(t, "quorate").Alarms() {
		for _, metric := range alarm.Watches() {
			assert.NotContains(t, metrics, metric.String(), id)
		}
	}
}

func TestTheDashboardPlotsMetricsThatAreEmitted(t *testing.T) {
	var dashboard struct {
		Widgets []struct{ Properties struct{ Metrics [][]any } }
	}
	body := template.All[struct{ DashboardBody string }](template.Load(t, "quorate"), "AWS::CloudWatch::Dashboard")["Dashboard"].DashboardBody
	require.NoError(t, json.Unmarshal([]byte(body), &dashboard))
	var plotted []string
	for _, widget := range dashboard.Widgets {
		for _, line := range widget.Properties.Metrics {
			if line[0] == "Quorate" {
				plotted = append(plotted, fmt.Sprintf("%s %s %s=%s", line...))
			}
		}
	}
	assert.NotEmpty(t, plotted)
	assert.Subset(t, slices.Collect(maps.Keys(everyMetric(t))), plotted)
}

func TestEveryAlarmHasARemedy(t *testing.T) {
	manual := read(t, "docs", "operations.md")
	for id := range template.Load(t, "quorate").Alarms() {
		assert.True(t, strings.Contains(manual, "| `"+id+"` |"), "docs/operations.md has no row for %s", id)
	}
}
