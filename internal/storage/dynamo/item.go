package dynamo

import (
	"fmt"

	"github.com/aws/aws-sdk-go-v2/feature/dynamodb/attributevalue"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"quorate/internal/storage/table"
)

// The attributes that keys and conditions name.
const (
	partitionAttribute = "pk"
	sortAttribute      = "sk"
	versionAttribute   = "version"
	stepAttribute      = "step"
)

type attributes = map[string]types.AttributeValue

// stored is an item as DynamoDB holds it.
type stored struct {
	Partition string `dynamodbav:"pk"`
	Sort      string `dynamodbav:"sk"`
	Format    int    `dynamodbav:"format"`
	Version   int64  `dynamodbav:"version"`
	Step      string `dynamodbav:"step,omitempty"`
	Signal    string `dynamodbav:"signal,omitempty"`
	Body      []byte `dynamodbav:"body,omitempty"`
}

func encodeKey(key table.Key) attributes {
	return attributes{
		partitionAttribute: &types.AttributeValueMemberS{Value: key.Partition},
		sortAttribute:      &types.AttributeValueMemberS{Value: key.Sort},
	}
}

func encode(item table.Item) (attributes, error) {
	s := stored{Partition: item.Partition, Sort: item.Sort, Format: item.Format, Version: item.Version, Step: item.Step, Signal: item.Signal}
	if len(item.Body) > 0 {
		s.Body = item.Body
	}
	return attributevalue.MarshalMap(s)
}

// Decode reads an item from its attributes.
func Decode(values map[string]types.AttributeValue) (table.Item, error) {
	var s stored
	if err := attributevalue.UnmarshalMap(values, &s); err != nil {
		return table.Item{}, fmt.Errorf("%w: an item is not in Quorate's layout: %w", table.ErrInvalid, err)
	}
	key := table.Key{Partition: s.Partition, Sort: s.Sort}
	return table.Item{Key: key, Format: s.Format, Version: s.Version, Step: s.Step, Signal: s.Signal, Body: s.Body}, nil
}
