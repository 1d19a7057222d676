package store

import (
	"fmt"

	"github.com/fxamacker/cbor/v2"

	"quorate/internal/base/refusal"
	"quorate/internal/storage/table"
)

// Format is the version of the stored format that this program writes, and the newest that it reads.
const Format = 2

// A body is compressed CBOR. DynamoDB bills by the kilobyte, and a head names each participant several times.

// Text is stored as it came, so it must be read back as it was stored.
var decoding, _ = cbor.DecOptions{UTF8: cbor.UTF8DecodeInvalid}.DecMode()

func encode(key table.Key, record any) table.Item {
	return table.Item{Key: key, Format: Format, Body: compress(marshal(record))}
}

func marshal(record any) []byte {
	body, err := cbor.Marshal(record)
	if err != nil {
		panic(fmt.Sprintf("store: a %T cannot be encoded: %v", record, err))
	}
	return body
}

// marker is an item whose key says everything.
func marker(key table.Key) table.Item { return encode(key, nil) }

func decode[T any](item table.Item) (*T, error) {
	if err := CheckFormat(item); err != nil {
		return nil, err
	}
	record := new(T)
	body, err := decompress(item.Body)
	if err == nil {
		err = decoding.Unmarshal(body, record)
	}
	if err != nil {
		return nil, errCorrupt(item, err)
	}
	return record, nil
}

func errCorrupt(item table.Item, cause error) error {
	return fmt.Errorf("item %q %q is corrupt: %w", item.Partition, item.Sort, cause)
}

func decodeValue[T any](item table.Item) (value T, err error) {
	record, err := decode[T](item)
	if err != nil {
		return value, err
	}
	return *record, nil
}

// sortAfter reads markers: it returns what follows a prefix in each one's key.
func sortAfter(prefix table.Key) decoder[string] {
	return func(item table.Item) (string, error) { return item.Sort[len(prefix.Sort):], CheckFormat(item) }
}

// CheckFormat refuses an item that a newer Quorate wrote.
func CheckFormat(item table.Item) error {
	if item.Format > Format {
		return refusal.Internal.Errorf("this data is in format %d, written by a newer Quorate; this one reads format %d, so upgrade it", item.Format, Format)
	}
	return nil
}
