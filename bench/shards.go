package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

const (
	// A cycle has three verdicts.
	cyclesASecond       = 10_000 / 3
	partitionWriteUnits = 1000
)

// shardedWrites counts write units by list, all of its shards together. The audit log's ends count as one.
type shardedWrites map[string]int

func (s shardedWrites) add(t traffic) {
	for _, write := range slices.Concat(t.commits...) {
		if partition := write.Item.Partition; strings.HasPrefix(partition, "list#") || strings.HasPrefix(partition, "audit#ends#") {
			s[partition[:strings.LastIndexByte(partition, '#')]] += units(write.Item.Size(), 1024)
		}
	}
}

// printShardsNeeded takes it that every cycle has the same workflow, people and agents, which is the worst case.
func printShardsNeeded(quick, slow shardedWrites) {
	printHeader("List", "Write units a cycle", "With five-minute turns", "Shards that 10,000 verdicts a second fill")
	most := func(list string) int { return max(quick[list], slow[list]) }
	for _, list := range slices.SortedFunc(maps.Keys(slow), func(a, b string) int { return cmp.Or(most(b)-most(a), cmp.Compare(a, b)) }) {
		printRow(list, fmt.Sprint(quick[list]), fmt.Sprint(slow[list]), fmt.Sprint(units(most(list)*cyclesASecond, partitionWriteUnits)))
	}
}
