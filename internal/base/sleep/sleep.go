// Package sleep is time.Sleep for code that has a context.
package sleep

import (
	"context"
	"time"
)

// For pauses, and returns the context's error if that ends first.
func For(ctx context.Context, pause time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(pause):
		return nil
	}
}
