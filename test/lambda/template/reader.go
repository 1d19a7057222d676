package template

import (
	"encoding/json"
	"slices"
)

// Reader is an event source mapping: how a function is given the table's stream.
type Reader struct {
	// Function is the function's Name.
	Function                     string `json:"-"`
	FunctionName, EventSourceArn string
	BatchSize                    int
	FunctionResponseTypes        []string
	FilterCriteria               struct{ Filters []filter }
	DestinationConfig            struct{ OnFailure struct{ Destination string } }
}

type filter struct{ Pattern string }

// Readers returns the stream's readers.
func (t *Template) Readers() (readers []Reader) {
	for _, reader := range All[Reader](t, "AWS::Lambda::EventSourceMapping") {
		reader.Function = referredTo[Function](t, functionType, reader.FunctionName).Name()
		readers = append(readers, reader)
	}
	return readers
}

// Wants reports whether a stream record, as decoded JSON, passes one of the filters.
func (r Reader) Wants(record any) bool {
	return slices.ContainsFunc(r.FilterCriteria.Filters, func(f filter) bool {
		var pattern any
		return json.Unmarshal([]byte(f.Pattern), &pattern) == nil && Matches(pattern, record)
	})
}

// Matches applies an event pattern, of the kind that lists exact values, to decoded JSON.
func Matches(pattern, value any) bool {
	switch pattern := pattern.(type) {
	case []any:
		text, isText := value.(string)
		return isText && slices.Contains(pattern, any(text))
	case map[string]any:
		fields, _ := value.(map[string]any)
		for name, inner := range pattern {
			if !Matches(inner, fields[name]) {
				return false
			}
		}
		return true
	}
	return false
}
