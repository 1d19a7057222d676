package sim

import (
	"slices"
	"strconv"
	"time"

	"quorate/internal/followup"
	"quorate/internal/storage/table"
	"quorate/test/sim/audit"
)

const (
	pollEvery          = 100 * time.Millisecond
	instancesPerReader = 2
)

// stream delivers each record to each reader at least once, at any time and in any order.
// The lists are kept from it, so its delays are what makes them stale.
type stream struct {
	*world
	readers  []*reader
	sequence int
	// outstanding counts the deliveries that are waiting or under way.
	outstanding int
	// undelivered counts them by item.
	undelivered map[table.Key]int
}

type reader struct {
	name    string
	open    func(*followup.Service) followup.Reader
	waiting []delivery
}

type delivery struct {
	table.Change
	dueAt time.Duration
}

func newStream(w *world) *stream {
	return &stream{world: w, undelivered: map[table.Key]int{}, readers: []*reader{
		{name: "terminate", open: (*followup.Service).SessionReader},
		{name: "dispatch", open: func(s *followup.Service) followup.Reader { return s.DispatchReader(nil) }},
	}}
}

func (s *stream) start() {
	for _, r := range s.readers {
		for n := range instancesPerReader {
			p := s.newProcess(r.name + strconv.Itoa(n))
			s.spawn(func() {
				for s.sleep(s.upTo(pollEvery)) {
					for batch := s.take(r); len(batch) > 0 && !s.over; batch = s.take(r) {
						s.deliver(r, p, batch)
					}
				}
			})
		}
	}
}

// append adds the record of a write, once its commit is wholly visible.
func (s *stream) append(item table.Item, after time.Duration) {
	s.sequence++
	for _, r := range s.readers {
		s.enqueue(r, table.Change{Sequence: strconv.Itoa(s.sequence), Item: item}, after)
	}
}

func (s *stream) enqueue(r *reader, change table.Change, after time.Duration) {
	if s.strikes("late record", s.weather.Delay) {
		after += s.upTo(maxStall)
	}
	r.waiting = append(r.waiting, delivery{change, s.now + after})
	s.outstanding++
	s.undelivered[change.Item.Key]++
}

// take returns due records of one partition only. A reader works on several
// partitions in parallel, and that would put their order beyond the seed's control.
func (s *stream) take(r *reader) (batch []table.Change) {
	r.waiting = slices.DeleteFunc(r.waiting, func(d delivery) bool {
		taken := d.dueAt <= s.now && (len(batch) == 0 || d.Item.Partition == batch[0].Item.Partition)
		if taken {
			batch = append(batch, d.Change)
		}
		return taken
	})
	if len(batch) > 1 && s.strikes("reordered records", s.weather.Reorder) {
		s.Shuffle(len(batch), func(i, j int) { batch[i], batch[j] = batch[j], batch[i] })
	}
	return batch
}

// deliver repeats only the records that it must and a few at random, so that no repeat hides a failure that went unreported.
func (s *stream) deliver(r *reader, p *process, batch []table.Change) {
	var failures []table.Change
	restores := s.restores
	answered := p.serve(&audit.Request{}, func() { failures = r.open(p.Followup).Read(background, batch) })
	if s.restores > restores {
		return
	}
	for _, change := range batch {
		s.undelivered[change.Item.Key]--
		failed := slices.ContainsFunc(failures, func(failure table.Change) bool { return failure.Sequence == change.Sequence })
		if !answered || failed || s.strikes("repeated record", s.weather.Repeat) {
			s.enqueue(r, change, pollEvery)
		}
	}
	s.outstanding -= len(batch)
}
