package sim

import (
	"cmp"
	"context"
	"strings"

	"quorate/internal/storage/table"
)

// wire is one process's way to the table, on which calls are delayed, refused and left unanswered.
type wire struct{ *process }

func (w wire) Get(ctx context.Context, key table.Key) (table.Item, error) {
	if err := w.send("get", key); err != nil {
		return table.Item{}, err
	}
	w.disk.catchUp(key)
	return w.disk.whole.Get(ctx, key)
}

func (w wire) Scan(context.Context, func(table.Item) error) error {
	panic("no function may scan the table")
}

func (w wire) GetMany(ctx context.Context, keys []table.Key) (map[table.Key]table.Item, error) {
	if err := w.send("get many", keys[0]); err != nil {
		return nil, err
	}
	w.disk.catchUp(table.Key{})
	return w.disk.piecemeal.GetMany(ctx, keys)
}

func (w wire) Page(ctx context.Context, query table.Query) (table.Page, error) {
	if err := w.send("page", table.Key{Partition: query.Partition, Sort: query.Prefix}); err != nil {
		return table.Page{}, err
	}
	w.disk.catchUp(table.Key{})
	return w.disk.piecemeal.Page(ctx, query)
}

func (w wire) Commit(_ context.Context, writes ...table.Write) error {
	// Races are lost between a read and its commit, so that gap is widened most.
	if w.strikes("slow commit", w.weather.SlowCommit) {
		w.sleep(w.upTo(maxStall / 20))
	}
	err := w.send("commit", writes[0].Item.Key)
	switch {
	case err != nil:
		return err
	case writes[0].Alone:
		err = w.writeEach(writes)
	case w.strikes("conflict", w.weather.Conflict):
		err = table.ErrConflict
	case w.chance(w.weather.LostAnswer):
		w.loseAnswer(writes)
		err = table.ErrInDoubt
	default:
		err = w.commit(writes)
	}
	if err != nil {
		w.trace.note(w.name, "is told: %v", err)
	}
	return err
}

// commit answers once the commit is wholly visible.
func (w wire) commit(writes []table.Write) error {
	spread, err := w.disk.land(w.request, writes)
	if spread > 0 {
		w.sleep(spread)
	}
	return err
}

// writeEach lands writes that need no transaction, or just some of them. None lands after its sender has moved on:
// with no condition to hold it back, such a write can leave a list wrong until it is reindexed.
func (w wire) writeEach(writes []table.Write) (err error) {
	if w.strikes("partial writes", w.weather.LostAnswer) {
		err = table.ErrInDoubt
	}
	for _, write := range writes {
		if err == nil || w.chance(0.5) {
			err = cmp.Or(w.commit([]table.Write{write}), err)
		}
	}
	return err
}

// loseAnswer drops the commit, lands it now, or lands it when its sender has moved on. Its condition still holds it back.
func (w wire) loseAnswer(writes []table.Write) {
	request, restores := w.request, w.restores
	switch w.IntN(3) {
	case 0:
		w.trace.count("lost commit")
	case 1:
		if _, err := w.disk.land(request, writes); err == nil {
			w.trace.count("lost answer")
		}
	default:
		w.spawn(func() {
			if !w.sleep(w.upTo(pick(w.dice, maxStall/100, maxStall/10, maxStall))) || w.restores > restores {
				return
			}
			if _, err := w.disk.land(request, writes); err == nil {
				w.trace.count("late commit")
			}
		})
	}
}

func (w wire) send(call string, key table.Key) error {
	if err := w.travel(); err != nil {
		return err
	}
	throttle := w.weather.Throttle
	if w.weather.Hot != "" && strings.HasPrefix(key.Partition, w.weather.Hot) {
		throttle = hotThrottle
	}
	if w.strikes("throttle", throttle) {
		w.trace.note(w.name, "%s is throttled", call)
		return table.ErrUnavailable
	}
	w.trace.note(w.name, "%s %s %s", call, key.Partition, key.Sort)
	return nil
}
