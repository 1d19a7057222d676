package sim

import (
	"fmt"
	"hash"
	"hash/fnv"
	"io"
	"strings"

	"quorate/internal/storage/table"
)

// trace hashes and counts all that happens, and on request prints it.
type trace struct {
	clock  *scheduler
	hash   hash.Hash64
	out    io.Writer
	counts map[string]int
}

func newTrace(clock *scheduler, log io.Writer) *trace {
	t := &trace{clock: clock, hash: fnv.New64a(), counts: map[string]int{}}
	if t.out = t.hash; log != nil {
		t.out = io.MultiWriter(t.hash, log)
	}
	return t
}

func (t *trace) note(who, format string, args ...any) {
	if !t.clock.over {
		fmt.Fprintf(t.out, "%9dµs %-12s %s\n", t.clock.now.Microseconds(), who, fmt.Sprintf(format, args...))
	}
}

// wrote puts a write in the digest. A key's secret is the one thing that the seed does not choose, and it steers nothing.
func (t *trace) wrote(write table.Write) {
	if !strings.HasPrefix(write.Item.Partition, "key") {
		t.hash.Write(write.Item.Body)
	}
}

func (t *trace) count(what string) { t.counts[what]++ }
