package table

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// itemOverhead covers what DynamoDB counts besides an item's text and body: attribute names and two numbers.
const itemOverhead = 64

// Size is what the item counts against the limits. It is never less than DynamoDB's own count.
func (i Item) Size() int {
	return itemOverhead + len(i.Partition) + len(i.Sort) + len(i.Step) + len(i.Signal) + len(i.Body)
}

// Check says why no item can have this key, if none can. Reading such a key finds nothing.
func (k Key) Check() error {
	switch {
	case len(k.Partition) > MaxPartitionBytes:
		return fmt.Errorf("%w: a partition key has %d bytes, over %d", ErrTooLarge, len(k.Partition), MaxPartitionBytes)
	case len(k.Sort) > MaxSortBytes:
		return fmt.Errorf("%w: a sort key has %d bytes, over %d", ErrTooLarge, len(k.Sort), MaxSortBytes)
	case k.Partition == "" || k.Sort == "":
		return fmt.Errorf("%w: the key %q has an empty part", ErrInvalid, k)
	case !utf8.ValidString(k.Partition) || !utf8.ValidString(k.Sort):
		return fmt.Errorf("%w: the key %q is not UTF-8", ErrInvalid, k)
	}
	return nil
}

// Check says why the query cannot be run, if it cannot.
func (q Query) Check() error {
	switch {
	case q.Limit < 0:
		return fmt.Errorf("%w: the limit %d is negative", ErrInvalid, q.Limit)
	case q.After != "" && !strings.HasPrefix(q.After, q.Prefix):
		return fmt.Errorf("%w: the page starts outside its prefix", ErrInvalid)
	case !utf8.ValidString(q.Prefix):
		return fmt.Errorf("%w: the prefix is not UTF-8", ErrInvalid)
	}
	const anySort = "-"
	return Key{Partition: q.Partition, Sort: cmp.Or(q.After, q.Prefix, anySort)}.Check()
}

// CheckCommit says why the writes cannot be committed together, if they cannot.
func CheckCommit(writes []Write) error {
	if len(writes) > MaxWrites {
		return fmt.Errorf("%w: a commit has %d writes, over %d", ErrTooLarge, len(writes), MaxWrites)
	}
	total := 0
	for i, write := range writes {
		item := write.Item
		if err := cmp.Or(item.Check(), checkContents(item)); err != nil {
			return err
		}
		if slices.ContainsFunc(writes[:i], func(earlier Write) bool { return earlier.Item.Key == item.Key }) {
			return fmt.Errorf("%w: a commit names the key %q twice", ErrInvalid, item.Key)
		}
		total += item.Size()
	}
	if total > MaxCommitBytes {
		return fmt.Errorf("%w: a commit has %d bytes, over %d", ErrTooLarge, total, MaxCommitBytes)
	}
	return nil
}

func checkContents(i Item) error {
	switch {
	case i.Size() > MaxItemBytes:
		return fmt.Errorf("%w: an item has %d bytes, over %d", ErrTooLarge, i.Size(), MaxItemBytes)
	case !utf8.ValidString(i.Step) || !utf8.ValidString(i.Signal):
		return fmt.Errorf("%w: an item's step or signal is not UTF-8", ErrInvalid)
	}
	return nil
}
