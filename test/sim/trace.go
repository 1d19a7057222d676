package sim

import (
	"encoding/json"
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

// wrote puts a write in the digest. The seed chooses all but a key's secret and the order of the index of groups, which steer nothing.
func (t *trace) wrote(write table.Write) {
	if !strings.HasPrefix(write.Item.Partition, "key") && write.Item.Partition != "groups" {
		t.hash.Write(write.Item.Body)
	}
}

// describe spells out a request's body. Some hold pointers, whose addresses the seed does not choose.
func describe(body any) []byte {
	if body == nil {
		return nil
	}
	text, _ := json.Marshal(body) // Every type of package api encodes.
	return text
}

func (t *trace) count(what string) { t.counts[what]++ }
