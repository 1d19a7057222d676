// Package retry repeats a read and a conditional commit until the commit lands.
package retry

import (
	"context"
	"errors"
	"time"

	"quorate/internal/base/environment"
	"quorate/internal/base/refusal"
	"quorate/internal/storage/table"
)

const (
	maxAttempts = 50
	// maxFaults is low because a table that is down is better reported than waited for.
	maxFaults = 5

	minPause      = time.Millisecond
	minFaultPause = 20 * time.Millisecond
	maxPause      = 500 * time.Millisecond
	// rivals is how many attempts' worth of time the first pause spreads over.
	rivals = 8
)

// Do repeats an attempt that lost a race or met a passing fault. The attempt must read afresh each time.
// Pauses are random, and scale with how long an attempt takes, so they suit both a local file and a distant table.
func Do(ctx context.Context, env environment.Environment, attempt func() error) error {
	faults, doubted := 0, false
	for n := 0; ; n++ {
		began := env.Now()
		err := attempt()
		pause := max(rivals*env.Now().Sub(began), minPause)
		doubted = doubted || errors.Is(err, table.ErrInDoubt)
		switch {
		case errors.Is(err, table.ErrConflict):
		case errors.Is(err, table.ErrInDoubt), errors.Is(err, table.ErrUnavailable):
			faults++
			pause = max(pause, minFaultPause)
		default:
			return err
		}

		pause = min(pause<<min(n, 10), maxPause)
		if n+1 < maxAttempts && faults < maxFaults && env.Sleep(ctx, time.Duration(env.Random()%uint64(pause))) == nil {
			continue
		}
		if doubted {
			return InDoubt(err)
		}
		return err
	}
}

// InDoubt tells a caller that its change may have been saved.
func InDoubt(cause error) error {
	return &refusal.Error{Code: refusal.Unavailable, Cause: errors.Join(table.ErrInDoubt, cause),
		Message: "the store did not say whether the change was saved; look before you repeat it"}
}
