package telemetry

import (
	"encoding/json"
	"io"
	"maps"
	"sync"
	"time"
)

// namespace holds every metric. Each has the dimension Stack, so that two deployments in one account stay apart.
const namespace = "Quorate"

// labels are a metric's other dimensions. CloudWatch bills each combination, so their values come from closed sets.
type labels struct{ reason, outcome string }

// metrics gathers counts. A function writes each invocation's in CloudWatch's embedded metric format, and a server keeps them for Prometheus.
type metrics struct {
	out   io.Writer
	stack string

	mu     sync.Mutex
	counts map[labels]map[string]int
}

func (m *metrics) add(name string, by labels, n int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.counts[by] == nil {
		m.counts[by] = map[string]int{}
	}
	m.counts[by][name] += n
}

// Count is a metric's value for one set of labels.
type Count struct {
	Name   string
	Labels map[string]string
	Value  int
}

// Counts returns what has been counted since the last Flush.
func (r *Recorder) Counts() (counts []Count) {
	r.metrics.mu.Lock()
	defer r.metrics.mu.Unlock()
	for by, values := range r.metrics.counts {
		named := map[string]string{"reason": by.reason, "outcome": by.outcome}
		maps.DeleteFunc(named, func(_, value string) bool { return value == "" })
		for name, value := range values {
			counts = append(counts, Count{name, named, value})
		}
	}
	return counts
}

// flush writes one line for each set of labels, since a line can give a dimension only one value.
func (m *metrics) flush(now time.Time) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	defer clear(m.counts)
	for by, counts := range m.counts {
		if err := json.NewEncoder(m.out).Encode(m.line(by, counts, now)); err != nil {
			return err
		}
	}
	return nil
}

type (
	metadata struct {
		Timestamp         int64
		CloudWatchMetrics []directive
	}
	directive struct {
		Namespace  string
		Dimensions [][]string
		Metrics    []definition
	}
	definition struct{ Name, Unit string }
)

func (m *metrics) line(by labels, counts map[string]int, now time.Time) map[string]any {
	line := map[string]any{}
	var dimensions []string
	for _, dimension := range []struct{ name, value string }{{"Stack", m.stack}, {"Reason", by.reason}, {"Outcome", by.outcome}} {
		if dimension.value != "" {
			line[dimension.name] = dimension.value
			dimensions = append(dimensions, dimension.name)
		}
	}
	var definitions []definition
	for name, count := range counts {
		line[name] = count
		definitions = append(definitions, definition{name, "Count"})
	}
	line["_aws"] = metadata{now.UnixMilli(), []directive{{namespace, [][]string{dimensions}, definitions}}}
	return line
}
