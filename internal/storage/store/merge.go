package store

import (
	"math"
	"slices"
	"strings"
)

// shareOf is how many of a page's entries to ask of each of some shards: their mean, and enough more that a second read is rare.
func shareOf(limit, shards int) int {
	mean := float64(limit) / float64(shards)
	return min(limit, int(mean+3*math.Sqrt(mean))+2)
}

// readMerged reads the start of several sorted sources at once, and returns it in order.
// It stops where the first source that has more was cut off, since past there an entry may be missing.
func readMerged[T any](s *Store, sources int, position func(T) string, read func(source int) (found []T, more bool, err error)) (merged []T, more bool, err error) {
	pages, cut := make([][]T, sources), make([]bool, sources)
	err = s.Environment.Each(sources, func(i int) (err error) {
		pages[i], cut[i], err = read(i)
		return err
	})
	if err != nil {
		return nil, false, err
	}
	known := ""
	for i, found := range pages {
		if cut[i] && (!more || position(found[len(found)-1]) < known) {
			known, more = position(found[len(found)-1]), true
		}
	}
	merged = slices.DeleteFunc(slices.Concat(pages...), func(entry T) bool { return more && position(entry) > known })
	slices.SortFunc(merged, func(a, b T) int { return strings.Compare(position(a), position(b)) })
	return merged, more, nil
}
