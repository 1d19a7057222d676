package engine

import (
	"context"
	"encoding/base32"
	"encoding/binary"
	"math/rand/v2"
	"time"

	"quorate/internal/base/sleep"
	"quorate/internal/task"
)

// Environment is all that makes one run differ from another, so that a simulator can take it over.
type Environment interface {
	Now() time.Time
	Sleep(ctx context.Context, d time.Duration) error
	Random() uint64
}

type realEnvironment struct{}

func (realEnvironment) Now() time.Time { return time.Now() }
func (realEnvironment) Random() uint64 { return rand.Uint64() }

func (realEnvironment) Sleep(ctx context.Context, d time.Duration) error {
	return sleep.For(ctx, d)
}

func (e *Engine) now() task.Instant { return task.At(e.env.Now()) }

var idEncoding = base32.NewEncoding("0123456789abcdefghjkmnpqrstvwxyz")

// newID returns 16 characters that sort by time: 42 bits of milliseconds, then 38 random ones.
// A head holds a dozen ids, and a UUID's length would push it past one write unit.
func (e *Engine) newID() string {
	random := e.env.Random()
	id := binary.BigEndian.AppendUint64(make([]byte, 0, 10), uint64(e.env.Now().UnixMilli())<<22|random>>42)
	return idEncoding.EncodeToString(binary.BigEndian.AppendUint16(id, uint16(random)))
}
