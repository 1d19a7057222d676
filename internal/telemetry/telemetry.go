// Package telemetry turns what the engine and the handlers observe into log records, counts and metrics.
package telemetry

import (
	"context"
	"expvar"
	"io"
	"log/slog"
	"strings"
	"time"

	"quorate/internal/base/refusal"
	"quorate/internal/followup"
	"quorate/internal/policy"
	"quorate/internal/task"
)

// Recorder implements the observers of packages engine and followup. Its counts are labelled by closed sets alone, never by an id.
type Recorder struct {
	// Log is for what is not counted.
	Log *slog.Logger

	notFired, suppressed expvar.Map
	metrics              *metrics
}

// New makes a Recorder that logs one JSON object a line.
func New(logs io.Writer) *Recorder {
	return &Recorder{Log: slog.New(withRequestIDs{slog.NewJSONHandler(logs, nil)}), metrics: &metrics{out: io.Discard, counts: map[labels]map[string]int{}}}
}

// NewWithMetrics makes a Recorder that also keeps CloudWatch metrics for the named stack, which Flush writes among the logs.
func NewWithMetrics(logs io.Writer, stack string) *Recorder {
	r := New(logs)
	r.metrics.out, r.metrics.stack = logs, stack
	return r
}

// Flush writes the metrics gathered since the last Flush, if there are any.
func (r *Recorder) Flush() {
	if err := r.metrics.flush(time.Now()); err != nil {
		r.Log.Error("metrics were lost", "error", err)
	}
}

// GuardNotFired logs and counts a guard that did not move its task.
func (r *Recorder) GuardNotFired(ctx context.Context, report task.NotFired) {
	r.notFired.Add(string(report.Reason), 1)
	r.metrics.add("GuardsNotFired", labels{reason: string(report.Reason)}, 1)
	if isFault(report.Reason) {
		r.metrics.add("GuardFaults", labels{}, 1)
	}
	level, attrs := slog.LevelInfo, []slog.Attr{
		slog.String("task_id", report.TaskID), slog.String("step_id", report.StepID),
		slog.String("role", string(report.Role)), slog.String("threshold", string(report.Threshold)),
		slog.Int("required_count", report.Required), slog.Int("received_count", report.Received),
		slog.String("reason", string(report.Reason)),
	}
	if report.Reason.Stuck() {
		level = slog.LevelWarn
	}
	if report.Err != nil {
		attrs = append(attrs, slog.Any("error", report.Err))
	}
	r.Log.LogAttrs(ctx, level, "quorum guard did not fire", attrs...)
}

// isFault tells a failure of Quorate's own from a task that waits, or that is stuck for want of a seat or a sound guard.
func isFault(reason policy.Reason) bool {
	return reason == policy.EvaluationError || reason == policy.DecisionStoreUnwired || reason == policy.ParticipantStoreUnwired
}

// TerminationSuppressed logs and counts a session that was left alive.
func (r *Recorder) TerminationSuppressed(ctx context.Context, report followup.Suppression) {
	who := slog.String("agent_profile_id", report.Who.ID)
	if report.Who.Person {
		who.Key = "user_id"
	}
	outcome := string(report.Retained)
	if report.Err != nil {
		outcome = "read_failed"
	}
	// A task that was deleted before its record came is no cause for alarm.
	if report.Err != nil && !refusal.NotFound.Is(report.Err) {
		r.metrics.add("TerminationReadFailures", labels{}, 1)
	}
	r.metrics.add("TerminationsSuppressed", labels{string(report.Reason), outcome}, 1)
	r.suppressed.Add("reason="+string(report.Reason)+";outcome="+outcome, 1)

	attrs := []slog.Attr{slog.String("task_id", report.TaskID), who, slog.String("reason", string(report.Reason)), slog.String("outcome", outcome)}
	if report.Err != nil {
		r.Log.LogAttrs(ctx, slog.LevelError, "session termination skipped: the task could not be read", append(attrs, slog.Any("error", report.Err))...)
		return
	}
	r.Log.LogAttrs(ctx, slog.LevelInfo, "session termination suppressed: a capacity is retained", attrs...)
}

// Deferred logs a follow-up that failed, and that the stream will do.
func (r *Recorder) Deferred(ctx context.Context, what string, err error) {
	r.Log.WarnContext(ctx, "left to the stream", "what", what, "error", err)
}

// RecordFailed logs and counts a stream record that will be delivered again.
func (r *Recorder) RecordFailed(ctx context.Context, reader, sequence string, err error) {
	r.metrics.add("StreamRecordFailures", labels{}, 1)
	r.Log.ErrorContext(ctx, "stream record failed", "reader", reader, "sequence", sequence, "error", err)
}

// CanaryRead counts a canary under its reader's name.
func (r *Recorder) CanaryRead(reader string) {
	r.metrics.add(strings.ToUpper(reader[:1])+reader[1:]+"Canaries", labels{}, 1)
}

// DeliveryFailed logs and counts an attempt that a receiver did not take.
func (r *Recorder) DeliveryFailed(ctx context.Context, receiver, messageID string, gaveUp bool, err error) {
	r.metrics.add("DeliveryFailures", labels{}, 1)
	if gaveUp {
		r.metrics.add("MessagesGivenUp", labels{}, 1)
		r.Log.ErrorContext(ctx, "message given up", "receiver", receiver, "message_id", messageID, "error", err)
		return
	}
	r.Log.WarnContext(ctx, "delivery failed, and will be tried again", "receiver", receiver, "message_id", messageID, "error", err)
}

// OutboxFailed logs a fault of the outbox's own work.
func (r *Recorder) OutboxFailed(ctx context.Context, receiver string, err error) {
	r.Log.ErrorContext(ctx, "the outbox failed", "receiver", receiver, "error", err)
}

// KeyUsesSaved logs a failure, if there was one, to store when keys were used. It is no reason to fail anything else.
func (r *Recorder) KeyUsesSaved(ctx context.Context, err error) {
	if err != nil {
		r.Log.WarnContext(ctx, "the last uses of keys were not saved", "error", err)
	}
}

// RequestFailed logs the cause of a fault, which its caller is not told.
func (r *Recorder) RequestFailed(ctx context.Context, err error) {
	r.metrics.add("RequestFaults", labels{}, 1)
	r.Log.ErrorContext(ctx, "request failed", "error", err)
}

// CensusTaken reports how many tasks need a person just now.
func (r *Recorder) CensusTaken(census followup.Census) {
	r.metrics.add("StuckTasks", labels{}, census.Stuck)
	r.metrics.add("TasksNeedingAttention", labels{}, census.NeedAttention)
}

// Swept counts a sweep that ran to its end.
func (r *Recorder) Swept() { r.metrics.add("Sweeps", labels{}, 1) }

// Vars is this process's counts.
type Vars struct {
	NotFired   map[string]int64 `json:"workflow_quorum_guard_not_fired_total" doc:"By reason."`
	Suppressed map[string]int64 `json:"office_session_term_suppressed_total" doc:"By reason=…;outcome=…."`
}

// Vars returns the counts so far.
func (r *Recorder) Vars() Vars { return Vars{counts(&r.notFired), counts(&r.suppressed)} }

func counts(m *expvar.Map) map[string]int64 {
	counts := map[string]int64{}
	m.Do(func(kv expvar.KeyValue) { counts[kv.Key] = kv.Value.(*expvar.Int).Value() })
	return counts
}
