package sqlite

import (
	"context"
	"fmt"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"quorate/internal/storage/table"
)

const benchTasks = 1000

var headSizes = []int{600, 1500}

func headKey(n int64) table.Key {
	return table.Key{Partition: fmt.Sprintf("task#%026d", n%benchTasks), Sort: "head"}
}

// verdict has the shape of a verdict's commit: the task's head, and a new entry in its journal.
func verdict(n int64, headBytes int) []table.Write {
	head := table.Item{Key: headKey(n), Version: n + 1, Step: "review", Body: make([]byte, headBytes)}
	entry := table.Item{Partition: head.Partition, Sort: fmt.Sprintf("journal#%012d", n), Signal: "task", Body: make([]byte, 300)}
	return []table.Write{table.Put(head), table.Put(entry).When(table.Condition{})}
}

func BenchmarkCommit(b *testing.B) {
	for _, size := range headSizes {
		for _, callersPerCore := range []int{0, 16} {
			b.Run(fmt.Sprintf("head=%d/concurrent=%t", size, callersPerCore > 0), func(b *testing.B) {
				opened := mustOpen(b, tempPath(b))
				var n atomic.Int64
				commit := func() { assert.NoError(b, opened.Commit(b.Context(), verdict(n.Add(1), size)...)) }
				if callersPerCore == 0 {
					for b.Loop() {
						commit()
					}
					return
				}
				b.SetParallelism(callersPerCore)
				b.ResetTimer()
				b.RunParallel(func(pb *testing.PB) {
					for pb.Next() {
						commit()
					}
				})
			})
		}
	}
}

func BenchmarkGet(b *testing.B) {
	for _, size := range headSizes {
		b.Run(fmt.Sprintf("head=%d", size), func(b *testing.B) {
			opened := mustOpen(b, tempPath(b))
			for n := range int64(benchTasks) {
				require.NoError(b, opened.Commit(b.Context(), verdict(n, size)...))
			}
			for n := int64(0); b.Loop(); n += 37 {
				if _, err := opened.Get(b.Context(), headKey(n)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkCommitToDelivery(b *testing.B) {
	opened := mustOpen(b, tempPath(b))
	ctx, stop := context.WithCancel(b.Context())
	delivered := make(chan struct{})
	var follower errgroup.Group
	follower.Go(func() error {
		return opened.Follow(ctx, func(context.Context, []table.Change) error {
			delivered <- struct{}{}
			return nil
		})
	})
	for n := int64(0); b.Loop(); n++ {
		require.NoError(b, opened.Commit(ctx, verdict(n, headSizes[0])...))
		<-delivered
	}
	stop()
	require.ErrorIs(b, follower.Wait(), context.Canceled)
}
