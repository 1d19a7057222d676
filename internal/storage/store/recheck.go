package store

import (
	"context"

	"quorate/internal/followup"
	"quorate/internal/identity"
	"quorate/internal/storage/table"
	"quorate/internal/task"
)

// RecheckIn reads the recheck in an item of the stream.
func (*Store) RecheckIn(item table.Item) (*identity.Recheck, error) { return decodeRecheck(item) }

// Recheck reads how far the recheck of a list has come.
func (s *Store) Recheck(ctx context.Context, list task.List) (*identity.Recheck, error) {
	return get(ctx, s, recheckKey(list), decodeRecheck)
}

func decodeRecheck(item table.Item) (*identity.Recheck, error) {
	recheck, err := decodeValue[identity.Recheck](item)
	recheck.Version = item.Version
	return &recheck, err
}

// AdvanceRecheck writes the next version of a recheck, or removes one that is done, unless it has been started afresh.
func (s *Store) AdvanceRecheck(ctx context.Context, recheck identity.Recheck, done bool) error {
	unchanged := table.Condition{Version: recheck.Version}
	if done {
		return s.commit(ctx, table.Delete(recheckKey(recheck.List)).When(unchanged))
	}
	recheck.Version++
	return s.commit(ctx, putRecheck(&recheck).When(unchanged))
}

func putRecheck(recheck *identity.Recheck) table.Write {
	item := encode(recheckKey(recheck.List), recheck)
	item.Version, item.Signal = recheck.Version, followup.SignalRecheck
	return table.Put(item)
}
