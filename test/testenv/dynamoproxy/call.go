package dynamoproxy

import (
	"encoding/json"
	"strings"
)

// Call is one request from the SDK.
type Call struct {
	// Operation is a name such as "GetItem".
	Operation string
	// Body is the request's JSON.
	Body []byte
}

// IsWrite reports whether the call is one of those that a commit makes.
func (c Call) IsWrite() bool {
	return c.Operation == "PutItem" || c.Operation == "DeleteItem" || c.Operation == "BatchWriteItem" || c.isTransaction()
}

func (c Call) isTransaction() bool { return c.Operation == "TransactWriteItems" }

// WriteUnits is what DynamoDB would charge: a unit for each started kilobyte of each item, twice
// that in a transaction. It cannot see the item that a write replaces, which counts if it is larger.
func (c Call) WriteUnits() int {
	const kilobyte = 1024
	units := 0
	for _, item := range c.items() {
		units += max(1, (item.size()+kilobyte-1)/kilobyte)
	}
	if c.isTransaction() {
		return 2 * units
	}
	return units
}

type item map[string]struct {
	S, N string
	B    []byte
}

// items has an entry for each write, which is empty for a deletion.
func (c Call) items() []item {
	var request struct {
		Item          item
		TransactItems []struct{ Put struct{ Item item } }
		RequestItems  map[string][]struct{ PutRequest struct{ Item item } }
	}
	if !c.IsWrite() || json.Unmarshal(c.Body, &request) != nil {
		return nil
	}
	var items []item
	for _, action := range request.TransactItems {
		items = append(items, action.Put.Item)
	}
	for _, batch := range request.RequestItems {
		for _, write := range batch {
			items = append(items, write.PutRequest.Item)
		}
	}
	if len(items) == 0 {
		return []item{request.Item}
	}
	return items
}

func (i item) size() int {
	size := 0
	for name, value := range i {
		size += len(name) + len(value.S) + len(value.B)
		if value.N != "" {
			size += 1 + (len(strings.Trim(value.N, "-0"))+1)/2 // a byte, and one for each two significant digits
		}
	}
	return size
}
