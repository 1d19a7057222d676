package store

import (
	"context"
	"slices"

	"github.com/fxamacker/cbor/v2"

	"quorate/internal/storage/table"
	"quorate/internal/task"
)

// part is a record of a task's history that is found by name: a text or a closed round.
//
// A small one is stored inside the journal entry of the commit that made it, since DynamoDB bills every item as a kilobyte at least.
// A large one is an item of its own, so that the trail and the stream do not carry it. So is each one of format 1.
type part struct {
	head *task.Head
	// name is the end of the key that it has as an item.
	name string
	// version is that of the entry which may hold it, or 0.
	version int64
}

const maxEnclosedBytes = 1500

type enclosure struct {
	_    struct{} `cbor:",toarray"`
	Name string
	Body cbor.RawMessage
}

// entryRecord is a journal entry as it is stored.
type entryRecord struct {
	*task.Entry
	Enclosed []enclosure `cbor:"40,keyasint,omitempty"`
}

// enclose adds a record to the entry if it is small, and reports whether it did.
func (e *entryRecord) enclose(name string, record any) bool {
	body := marshal(record)
	if len(body) <= maxEnclosedBytes {
		e.Enclosed = append(e.Enclosed, enclosure{Name: name, Body: body})
	}
	return len(body) <= maxEnclosedBytes
}

// readParts returns a record for each part, or nil for one that is lost, or whose task has been deleted since its head was read.
func readParts[T any](ctx context.Context, s *Store, parts []part, readItem decoder[*T]) ([]*T, error) {
	records, err := readEnclosed[T](ctx, s, parts)
	if err != nil {
		return nil, err
	}
	var keys []table.Key
	for i, p := range parts {
		if records[i] == nil {
			keys = append(keys, historyKey(p.head, p.name))
		}
	}
	if len(keys) == 0 {
		return records, nil
	}
	items, err := s.namedItems(ctx, keys)
	for i, p := range parts {
		if item, found := items[historyKey(p.head, p.name)]; found && err == nil {
			records[i], err = readItem(item)
		}
	}
	return records, err
}

func readEnclosed[T any](ctx context.Context, s *Store, parts []part) ([]*T, error) {
	var keys []table.Key
	wanted := make(map[table.Key][]int, len(parts))
	for i, p := range parts {
		if key := entryKey(p.head, p.version); p.version != 0 {
			if wanted[key] = append(wanted[key], i); len(wanted[key]) == 1 {
				keys = append(keys, key)
			}
		}
	}
	entries, err := s.namedItems(ctx, keys)
	if err != nil {
		return nil, err
	}
	records := make([]*T, len(parts))
	for key, item := range entries {
		entry, err := decode[struct {
			Enclosed []enclosure `cbor:"40,keyasint"`
		}](item)
		if err != nil {
			return nil, err
		}
		for _, i := range wanted[key] {
			at := slices.IndexFunc(entry.Enclosed, func(e enclosure) bool { return e.Name == parts[i].name })
			if at < 0 {
				continue
			}
			if err := decoding.Unmarshal(entry.Enclosed[at].Body, &records[i]); err != nil {
				return nil, errCorrupt(item, err)
			}
		}
	}
	return records, nil
}
