package template

import (
	"slices"
	"strings"
)

// Metric names one of CloudWatch's series. An alarm sees only a series that it matches in every part.
type Metric struct {
	Namespace, MetricName string
	Dimensions            []Dimension
}

// Dimension is a part of a metric's name.
type Dimension struct{ Name, Value string }

// String is the same for two spellings of one metric.
func (m Metric) String() string {
	var dimensions []string
	for _, d := range m.Dimensions {
		dimensions = append(dimensions, d.Name+"="+d.Value)
	}
	slices.Sort(dimensions)
	return m.Namespace + " " + m.MetricName + " " + strings.Join(dimensions, ",")
}

// Alarm watches one metric, or an expression over several.
type Alarm struct {
	Metric
	Metrics      []struct{ MetricStat struct{ Metric Metric } }
	AlarmActions []string
}

// Alarms returns each alarm by its logical id.
func (t *Template) Alarms() map[string]Alarm { return All[Alarm](t, "AWS::CloudWatch::Alarm") }

// Watches returns the metrics that the alarm reads.
func (a Alarm) Watches() []Metric {
	metrics := []Metric{a.Metric}
	for _, query := range a.Metrics {
		metrics = append(metrics, query.MetricStat.Metric)
	}
	return slices.DeleteFunc(metrics, func(m Metric) bool { return m.MetricName == "" })
}

// FilteredMetrics returns the metrics that CloudWatch makes from logs.
func (t *Template) FilteredMetrics() (metrics []Metric) {
	type metricFilter struct {
		MetricTransformations []struct{ MetricNamespace, MetricName string }
	}
	for _, filter := range All[metricFilter](t, "AWS::Logs::MetricFilter") {
		for _, made := range filter.MetricTransformations {
			metrics = append(metrics, Metric{Namespace: made.MetricNamespace, MetricName: made.MetricName})
		}
	}
	return metrics
}
