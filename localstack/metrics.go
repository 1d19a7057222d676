package localstack

import (
	"context"
	"errors"
	"net/http"
	"regexp"
	"strings"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"quorate/internal/identity"
	"quorate/internal/storage/table"
	"quorate/internal/transport/web"
)

var scrapers = identity.Permit{identity.ViewerKey, identity.AdminKey}

// metricsHandler answers Prometheus. It takes a key, since a scrape names the receivers and reads the table.
func (s *Stack) metricsHandler(service web.Service) http.Handler {
	return service.Protect(func(w http.ResponseWriter, r *http.Request) {
		if err := scrapers.Check(web.RequestOf(r.Context()).Caller.Caller, "read the metrics"); err != nil {
			service.Fail(w, r, err)
			return
		}
		registry := prometheus.NewRegistry()
		registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
		if err := s.measure(r.Context(), registry); err != nil {
			service.Fail(w, r, err)
			return
		}
		promhttp.HandlerFor(registry, promhttp.HandlerOpts{}).ServeHTTP(w, r)
	})
}

// measure fills the registry of one scrape.
func (s *Stack) measure(ctx context.Context, registry *prometheus.Registry) error {
	census, censusErr := s.Followup.TakeCensus(ctx)
	receivers, receiversErr := s.Outbox.Backlog(ctx)
	failed, parkedErr := s.follower.table.Page(ctx, table.Query{Partition: parked})
	if err := errors.Join(censusErr, receiversErr, parkedErr); err != nil {
		return err
	}
	gauge := func(name, help string, value float64, labels prometheus.Labels) {
		opts := prometheus.GaugeOpts{Namespace: "quorate", Name: name, Help: help, ConstLabels: labels}
		registry.MustRegister(prometheus.NewGaugeFunc(opts, func() float64 { return value }))
	}

	up := 1.0
	if s.follower.health.stopped() {
		up = 0
	}
	gauge("stream_up", "Whether the stream is being read.", up, nil)
	gauge("stream_lag_seconds", "The age of the oldest commit that the stream's readers are working on.", s.follower.health.lag().Seconds(), nil)
	held, heldFor := s.follower.pacer.holds()
	gauge("stream_held_requests", "Requests that wait to commit until the stream has caught up.", float64(held), nil)
	holds := prometheus.CounterOpts{Namespace: "quorate", Name: "stream_held_seconds_total", Help: "How long requests have waited for the stream, in all."}
	registry.MustRegister(prometheus.NewCounterFunc(holds, heldFor.Seconds))
	gauge("stream_parked_records", "Records that failed, and wait for another try.", float64(len(failed.Items)), nil)
	gauge("stuck_tasks", "Tasks that no verdict can move.", float64(census.Stuck), nil)
	gauge("tasks_needing_attention", "Tasks that need a person.", float64(census.NeedAttention), nil)
	for _, receiver := range receivers {
		labels, age := prometheus.Labels{"receiver": receiver.Name}, 0.0
		if receiver.Waiting > 0 {
			age = max(s.Directory.Environment.Now().Sub(receiver.OldestAt).Seconds(), 0)
		}
		gauge("outbox_waiting_messages", "Messages that are yet to be delivered.", float64(receiver.Waiting), labels)
		gauge("outbox_oldest_message_seconds", "The age of the oldest message that is yet to be delivered.", age, labels)
		gauge("outbox_given_up_messages", "Messages that are kept for an admin to retry.", float64(receiver.GivenUp), labels)
	}
	for _, count := range s.recorder.Counts() {
		opts := prometheus.CounterOpts{
			Namespace: "quorate", Name: snakeCase(count.Name) + "_total", Help: count.Name + ", since this process started.", ConstLabels: count.Labels,
		}
		registry.MustRegister(prometheus.NewCounterFunc(opts, func() float64 { return float64(count.Value) }))
	}
	return nil
}

var wordStart = regexp.MustCompile(`\B[A-Z]`)

func snakeCase(name string) string { return strings.ToLower(wordStart.ReplaceAllString(name, "_$0")) }
