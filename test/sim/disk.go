package sim

import (
	"slices"
	"time"

	"quorate/internal/storage/table"
	"quorate/test/sim/audit"
	"quorate/test/sim/memtable"
)

// disk is the one table, with DynamoDB's isolation: a commit is whole at once
// to Get and to other commits, and reaches Page and GetMany an item at a time.
type disk struct {
	*world
	whole, piecemeal *replaceable
	// refuses, if set, picks writes whose commits are throttled.
	refuses     func(table.Write) bool
	spreading   []spreadingWrite
	lastLanding time.Duration
}

// replaceable lets a restored table take the place of the one that was lost.
type replaceable struct{ table.Table }

func newDisk(w *world) *disk {
	return &disk{world: w, whole: &replaceable{&memtable.Table{}}, piecemeal: &replaceable{&memtable.Table{}}}
}

// spreadingWrite is in the whole table, and not yet in the piecemeal one.
type spreadingWrite struct {
	table.Write
	visibleAt time.Duration
}

// land applies a commit, and returns how long it will take to be wholly visible.
func (d *disk) land(request *audit.Request, writes []table.Write) (spread time.Duration, err error) {
	if d.refuses != nil && slices.ContainsFunc(writes, d.refuses) {
		return 0, table.ErrUnavailable
	}
	d.catchUp(table.Key{})
	for _, write := range writes {
		if slices.ContainsFunc(d.spreading, func(s spreadingWrite) bool { return s.Item.Key == write.Item.Key }) {
			return 0, table.ErrConflict
		}
	}
	if err := d.whole.Commit(background, writes...); err != nil {
		d.trace.count("lost race")
		return 0, err
	}
	if len(writes) > 1 && d.strikes("half-visible commit", d.weather.Spread) {
		spread = d.upTo(maxSpread)
	}
	d.lastLanding = d.now
	for _, write := range writes {
		d.trace.wrote(write)
		write.If = nil
		d.spreading = append(d.spreading, spreadingWrite{write, d.now + d.upTo(spread+1)})
		if !write.Delete && write.Item.Signal != "" {
			d.stream.append(write.Item, spread)
			d.report(request, write.Item)
		}
	}
	d.auditor.Landed(request, writes)
	return spread, nil
}

// catchUp shows the writes whose time has come, and that of a key which Get has shown already.
func (d *disk) catchUp(shown table.Key) {
	d.spreading = slices.DeleteFunc(d.spreading, func(s spreadingWrite) bool {
		due := s.visibleAt <= d.now || s.Item.Key == shown
		if due {
			_ = d.piecemeal.Commit(background, s.Write) // It has no condition, and the whole table took it.
		}
		return due
	})
}
