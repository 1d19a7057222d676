package sim

import (
	"cmp"
	"context"
	"errors"
	"io"
	"log/slog"
	"slices"
	"time"

	"quorate/internal/assembly"
	"quorate/internal/engine"
	"quorate/internal/identity"
	"quorate/internal/storage/store"
	"quorate/internal/storage/table"
	"quorate/internal/telemetry"
	"quorate/test/sim/audit"
)

var (
	background = context.Background()
	epoch      = time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	secrets    = identity.FixedSecret([]byte("a signing key for simulations only"))

	// errDead fails every call that a crashed process goes on to make, so that it unwinds and touches nothing.
	errDead = errors.New("the process has crashed")
)

// process is one function instance. As on Lambda, it has its own engine, store and clock, and serves one request at a time.
type process struct {
	*world
	assembly.Parts
	name     string
	recorder *telemetry.Recorder
	skew     time.Duration
	request  *audit.Request
	dead     bool
	// bootedAfter is the number of restores that there had been when it started.
	bootedAfter int
}

func (w *world) newProcess(name string) *process {
	p := &process{world: w, name: name}
	p.recorder = telemetry.New(io.Discard)
	p.recorder.Log = slog.New(watchedLog{slog.DiscardHandler, p})
	p.boot()
	return p
}

func (p *process) boot() {
	p.dead, p.skew, p.bootedAfter = false, 0, p.restores
	if p.strikes("clock skew", p.weather.Skew) {
		p.skew = p.upTo(2*maxSkew) - maxSkew
	}
	p.Parts = assembly.Assemble(wire{p}, secrets, p.recorder, p)
	records := store.New(wire{p})
	records.Environment = p
	p.Engine = engine.New(watchedStore{records, p}, p.Directory, p.recorder)
	p.Followup.Engine = p.Engine
}

// serve does a request's work, and reports whether the process lived to answer. If not, another takes its place.
func (p *process) serve(request *audit.Request, work func()) (answered bool) {
	p.request = request
	p.auditor.Begin(request)
	work()
	if answered = p.travel() == nil; !answered {
		p.boot()
	}
	return answered
}

// travel is the gap before a call or an answer, in which others run and the process may freeze or die.
func (p *process) travel() error {
	if p.dead {
		return errDead
	}
	delay := p.upTo(maxLatency)
	if p.strikes("stall", p.weather.Stall) {
		delay = p.upTo(pick(p.dice, maxStall/10, maxStall))
	}
	if p.dead = !p.sleep(delay) || p.bootedAfter < p.restores || p.strikes("crash", p.weather.Crash); p.dead {
		p.trace.note(p.name, "crashes")
		return errDead
	}
	return nil
}

// Now, Random, Sleep and Each make the process the Environment of its parts.
func (p *process) Now() time.Time { return epoch.Add(p.now + p.skew) }
func (p *process) Random() uint64 { return p.Uint64() }

func (p *process) Sleep(_ context.Context, d time.Duration) error {
	if p.dead || !p.sleep(d) {
		return errDead
	}
	return nil
}

func (p *process) Each(n int, call func(i int) error) (err error) {
	for _, i := range p.Perm(n) {
		err = cmp.Or(err, call(i))
	}
	return err
}

// failed audits an error in the system's own work, which no client hears of. Only a fault may cause one.
func (p *process) failed(err error) {
	faults := []error{errDead, table.ErrConflict, table.ErrUnavailable, table.ErrInDoubt}
	if err != nil && !slices.ContainsFunc(faults, func(fault error) bool { return errors.Is(err, fault) }) {
		p.auditor.Unexplained(err)
	}
}
