package githubtest

import (
	"bytes"
	"compress/gzip"
	_ "embed"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"
)

//go:embed published/github.json.gz
var extract []byte

type description struct {
	Operations map[string]*operation
	Schemas    map[string]*jsonschema.Schema
	// Hooks has an example for each event and action, such as "pull_request.opened".
	Hooks map[string]json.RawMessage

	// resolved has each schema that has been used to check a value.
	resolved sync.Map
}

type operation struct {
	Method, Path   string
	Query          map[string]*jsonschema.Schema
	Request, Reply *jsonschema.Schema
	Status         int
}

var published = sync.OnceValue(func() (d *description) {
	text, err := gzip.NewReader(bytes.NewReader(extract))
	if err == nil {
		err = json.NewDecoder(text).Decode(&d)
	}
	if err != nil {
		panic(err)
	}
	return d
})

func (d *description) check(schema *jsonschema.Schema, value any) error {
	resolved, known := d.resolved.Load(schema)
	if !known {
		var err error
		if resolved, err = (&jsonschema.Schema{AllOf: []*jsonschema.Schema{schema}, Defs: d.Schemas}).Resolve(nil); err != nil {
			return err
		}
		d.resolved.Store(schema, resolved)
	}
	return resolved.(*jsonschema.Resolved).Validate(value)
}

func (d *description) checkRequest(op *operation, query url.Values, body Object) error {
	for name := range query {
		schema := op.Query[name]
		if schema == nil {
			return fmt.Errorf("there is no parameter %q", name)
		}
		var value any = query.Get(name)
		if number, err := strconv.Atoi(query.Get(name)); err == nil && schema.Type == "integer" {
			value = number
		}
		if err := d.check(schema, value); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	if body == nil {
		return nil
	}
	_, err := d.complete(op.Request, body)
	if err == nil {
		err = d.check(op.Request, body)
	}
	return err
}

// complete adds to a value the dozens of required fields that Quorate never reads, and refuses a field that GitHub does not have.
// A nil value stands for one that was left out.
func (d *description) complete(schema *jsonschema.Schema, value any) (_ any, err error) {
	switch schema = d.flatten(schema); {
	case len(schema.AnyOf) > 0 && len(schema.Properties) == 0:
		for _, choice := range schema.AnyOf {
			var whole any
			if whole, err = d.complete(choice, value); err == nil {
				return whole, nil
			}
		}
		return nil, err
	case value == nil && len(schema.Enum) > 0:
		return schema.Enum[0], nil
	case len(schema.Enum) > 0 && !slices.Contains(schema.Enum, value):
		return nil, fmt.Errorf("%v is none of %v", value, schema.Enum)
	}
	switch value := value.(type) {
	case Object:
		if schema.Type != "object" {
			return nil, fmt.Errorf("an object stands for %q", schema.Type)
		}
		return d.completeObject(schema, value)
	case []Object:
		if schema.Type != "array" {
			return nil, fmt.Errorf("an array stands for %q", schema.Type)
		}
		items := make([]any, len(value))
		for i := range value {
			if items[i], err = d.complete(schema.Items, value[i]); err != nil {
				return nil, err
			}
		}
		return items, nil
	case nil:
		if schema.Type == "object" {
			return d.completeObject(schema, nil)
		}
		// The string is one that can be read as a time, too.
		return map[string]any{"string": "2020-01-01T00:00:00Z", "integer": 0, "number": 0, "boolean": false, "array": []any{}}[schema.Type], nil
	default:
		if schema.Type == "null" {
			return nil, fmt.Errorf("%v stands for null", value)
		}
		return value, nil
	}
}

func (d *description) completeObject(schema *jsonschema.Schema, given Object) (_ any, err error) {
	whole := Object{}
	for _, name := range slices.Concat(slices.Collect(maps.Keys(given)), schema.Required) {
		if _, done := whole[name]; done {
			continue
		}
		if schema.Properties[name] == nil {
			return nil, fmt.Errorf("there is no field %q", name)
		}
		if whole[name], err = d.complete(schema.Properties[name], given[name]); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return whole, nil
}

// flatten follows a reference, and makes one object of allOf's.
func (d *description) flatten(schema *jsonschema.Schema) *jsonschema.Schema {
	if name, refers := strings.CutPrefix(schema.Ref, "#/$defs/"); refers {
		return d.flatten(d.Schemas[name])
	}
	if len(schema.AllOf) == 0 {
		return schema
	}
	merged := &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{}}
	for _, part := range schema.AllOf {
		part = d.flatten(part)
		maps.Copy(merged.Properties, part.Properties)
		merged.Required = append(merged.Required, part.Required...)
	}
	return merged
}
