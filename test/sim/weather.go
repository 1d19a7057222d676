package sim

import (
	"math/rand/v2"
	"slices"
	"time"
)

// The bounds of what can go wrong.
const (
	maxLatency = 4 * time.Millisecond
	// maxStall bounds a frozen process, a commit that lands late, and a stream record's delay. It outlasts a lease.
	maxStall = 4 * time.Second
	// maxSkew is how far a clock may be from the truth, either way.
	maxSkew = 200 * time.Millisecond
	// maxSpread is how long a commit may stay half visible.
	maxSpread = 30 * time.Millisecond
	// hotThrottle is the chance that a hot partition refuses a call.
	hotThrottle = 0.4
)

// weather is the chance of each fault. The zero value is a calm.
type weather struct {
	// For each call to the table.
	Stall, Crash, Throttle float64
	// Hot names a kind of partition that is throttled far more, so that a command fails in the middle as often as at the start.
	Hot string
	// For each commit.
	SlowCommit, Conflict, LostAnswer, Spread float64
	// For each stream record.
	Delay, Repeat, Reorder float64
	// For each process that starts.
	Skew float64
}

// drawWeather leaves some faults out of each run, since a run with all of them rarely gets deep into any.
func drawWeather(d dice) weather {
	upTo := func(most float64) float64 {
		if d.chance(0.25) {
			return 0
		}
		return most * d.Float64()
	}
	return weather{
		Stall: upTo(0.03), Crash: upTo(0.02), Throttle: upTo(0.08),
		Hot:        pick(d, "", "", "", "cast", "cast", "task", "lane", "list", "agents", "group"),
		SlowCommit: upTo(0.5), Conflict: upTo(0.15), LostAnswer: upTo(0.3), Spread: upTo(1),
		Delay: upTo(0.7), Repeat: upTo(0.3), Reorder: upTo(1), Skew: upTo(1),
	}
}

// dice is a run's one source of chance.
type dice struct{ *rand.Rand }

func newDice(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, 0))} }

func (d dice) chance(p float64) bool { return d.Float64() < p }

func (d dice) upTo(most time.Duration) time.Duration { return time.Duration(d.Int64N(int64(most))) }

// pick returns one of the choices, or the zero T if there are none.
func pick[T any](d dice, choices ...T) (choice T) {
	if len(choices) == 0 {
		return choice
	}
	return choices[d.IntN(len(choices))]
}

// some returns one or two of the choices.
func some[T comparable](d dice, choices []T) []T {
	return slices.Compact([]T{pick(d, choices...), pick(d, choices...)}[:1+d.IntN(2)])
}

// strikes decides whether a fault happens now.
func (w *world) strikes(fault string, chance float64) bool {
	struck := w.chance(chance)
	if struck {
		w.trace.count(fault)
	}
	return struck
}
