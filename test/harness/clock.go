package harness

import (
	"context"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"quorate/internal/base/environment"
	"quorate/internal/base/sleep"
)

// Clock is an environment.Environment whose time runs as usual, but can be moved.
type Clock struct{ offset atomic.Int64 }

// Advance moves the clock, backwards if d is negative.
func (c *Clock) Advance(d time.Duration) { c.offset.Add(int64(d)) }

// Now returns the moved time.
func (c *Clock) Now() time.Time { return time.Now().Add(time.Duration(c.offset.Load())) }

// Random is truly random.
func (c *Clock) Random() uint64 { return rand.Uint64() }

// Sleep takes real time.
func (c *Clock) Sleep(ctx context.Context, d time.Duration) error {
	return sleep.For(ctx, d)
}

// Each is truly concurrent.
func (c *Clock) Each(n int, call func(i int) error) error { return environment.Real.Each(n, call) }
