package streamrecord

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/aws/aws-lambda-go/events"
)

type image = map[string]events.DynamoDBAttributeValue

// reader turns an attribute of the wrong type into an error, where the library's accessors would panic.
type reader struct {
	image image
	err   error
}

func (r *reader) attribute(name string, want events.DynamoDBDataType) (events.DynamoDBAttributeValue, bool) {
	value, present := r.image[name]
	if present && value.DataType() != want {
		r.err = errors.Join(r.err, fmt.Errorf("the attribute %s has the wrong type", name))
		return value, false
	}
	return value, present
}

func (r *reader) text(name string) string {
	if value, ok := r.attribute(name, events.DataTypeString); ok {
		return value.String()
	}
	return ""
}

func (r *reader) binary(name string) []byte {
	if value, ok := r.attribute(name, events.DataTypeBinary); ok {
		return value.Binary()
	}
	return nil
}

func (r *reader) number(name string) int64 {
	value, ok := r.attribute(name, events.DataTypeNumber)
	if !ok {
		return 0
	}
	number, err := strconv.ParseInt(value.Number(), 10, 64)
	if err != nil {
		r.err = errors.Join(r.err, fmt.Errorf("the attribute %s: %w", name, err))
	}
	return number
}
