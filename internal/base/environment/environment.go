// Package environment is time, chance and the order of concurrent calls.
package environment

import (
	"context"
	"encoding/base32"
	"encoding/binary"
	"math/rand/v2"
	"time"

	"golang.org/x/sync/errgroup"

	"quorate/internal/base/sleep"
)

// Environment is all that makes one run differ from another, so that a simulator can take it over.
type Environment interface {
	Now() time.Time
	Sleep(ctx context.Context, d time.Duration) error
	Random() uint64
	// Each makes n calls, several at once, and returns an error if any does.
	Each(n int, call func(i int) error) error
}

// Real is the system's own.
var Real Environment = system{}

type system struct{}

func (system) Now() time.Time { return time.Now() }
func (system) Random() uint64 { return rand.Uint64() }

func (system) Sleep(ctx context.Context, d time.Duration) error {
	return sleep.For(ctx, d)
}

// callsAtOnce is how many connections to a host the AWS SDK keeps open.
const callsAtOnce = 10

func (system) Each(n int, call func(i int) error) error {
	var group errgroup.Group
	group.SetLimit(callsAtOnce)
	for i := range n {
		group.Go(func() error { return call(i) })
	}
	return group.Wait()
}

var idEncoding = base32.NewEncoding("0123456789abcdefghjkmnpqrstvwxyz")

// NewID returns 16 characters that sort by time: 42 bits of milliseconds, then 38 random ones.
// A head holds a dozen ids, and a UUID's length would push it past one write unit.
func NewID(env Environment) string {
	random := env.Random()
	id := binary.BigEndian.AppendUint64(make([]byte, 0, 10), uint64(env.Now().UnixMilli())<<22|random>>42)
	return idEncoding.EncodeToString(binary.BigEndian.AppendUint16(id, uint16(random)))
}
