// Package sim runs the real engine, store and stream handlers in a world that one seed decides:
// who runs next, what each clock says, and which calls fail. Package audit judges what happens.
//
// Storms and calms take turns. Clients work while faults strike; then both stop, and the system must come to rest.
package sim

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"time"

	"quorate/internal/assembly"
	"quorate/test/sim/audit"
)

const (
	// restAfter is longer than any lease, deadline, stall or delay, so nothing can stir after so long a quiet.
	restAfter = 2 * (maxStall + maxSkew)
	// patience bounds the wait for that quiet.
	patience = 5 * time.Minute
	// longWait is longer than a run is left unclaimed in silence, or paused.
	longWait = 20 * time.Minute
)

// Result describes a run.
type Result struct {
	// Digest is a hash of every call, its time, its outcome and what it wrote.
	Digest uint64
	// Counts says how often each operation, fault and kind of event came about.
	Counts map[string]int
}

// world is all that the simulated processes share.
type world struct {
	*scheduler
	dice
	trace   *trace
	weather weather
	disk    *disk
	stream  *stream
	auditor *audit.Auditor
	// restores counts the times that the table was replaced from a backup. Nothing that was under way outlives one.
	restores int
}

// Run makes a number of client operations under a seed, and returns the first guarantee that broke.
// If log is not nil, it gets a line for everything that happens.
func Run(seed uint64, operations int, log io.Writer) (Result, error) {
	return run(seed, operations, log, func(*world) {})
}

// run is Run with a call between each two steps.
func run(seed uint64, operations int, log io.Writer, between func(*world)) (result Result, err error) {
	w := &world{scheduler: &scheduler{}, dice: newDice(seed)}
	w.trace, w.disk, w.stream = newTrace(w.scheduler, log), newDisk(w), newStream(w)
	w.auditor = audit.New(w.disk.whole, w.elapsed, audit.Bounds{Skew: 2 * maxSkew, Spread: maxSpread})
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
		w.shutDown()
		result = Result{w.trace.hash.Sum64(), w.trace.counts}
	}()

	var finished bool
	var failure error
	w.spawn(func() { failure, finished = w.direct(operations), true })
	for !finished && w.auditor.Err() == nil {
		w.step()
		between(w)
	}
	return result, cmp.Or(w.auditor.Err(), failure)
}

// direct shares the operations out among storms. Later work can hide what a fault left undone, so some runs have many short ones.
func (w *world) direct(operations int) error {
	load, err := newWorkload(w)
	if err != nil {
		return fmt.Errorf("set up: %w", err)
	}
	storms := pick(w.dice, 1, 2, 5, 10)
	for storm := range storms {
		w.weather = drawWeather(w.dice)
		w.trace.note("weather", "%+v", w.weather)
		if storm == 0 {
			w.stream.start()
			w.spawn(w.sweep)
		}
		load.run(w, (operations+storms-1)/storms)
		if err := w.calm(); err != nil {
			return err
		}
	}
	w.skip(longWait)
	return w.calm()
}

// calm stops the faults, waits for the system to come to rest, and has it audited.
func (w *world) calm() error {
	w.weather = weather{}
	w.trace.note("weather", "calm")
	began := w.now
	for w.stream.outstanding > 0 || w.now < max(began, w.disk.lastLanding)+restAfter {
		if !w.sleep(time.Second) || w.now > began+patience {
			return errors.New("the system did not come to rest after the faults stopped")
		}
	}
	w.auditor.AtRest(assembly.Assemble(w.disk.whole, secrets, nil, &process{world: w}).Engine)
	w.trace.count("audit at rest")
	return nil
}

// sweep is the scheduled function. What one sweep fails to do is left for the next.
func (w *world) sweep() {
	p := w.newProcess("sweep")
	for w.sleep(w.upTo(time.Second)) {
		p.serve(&audit.Request{}, func() { p.failed(p.Followup.Sweep(background)) })
	}
}
