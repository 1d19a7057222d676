package store

import (
	"context"

	"quorate/internal/identity"
	"quorate/internal/policy"
	"quorate/internal/storage/table"
	"quorate/internal/task"
)

// decodeUpgrading reads a record of any format. Upgrade gets one of format 1 with the fields that format 2 has dropped.
func decodeUpgrading[T, Dropped any](item table.Item, upgrade func(*T, Dropped)) (*T, error) {
	record, err := decode[T](item)
	if err != nil || item.Format > 1 {
		return record, err
	}
	dropped, err := decodeValue[Dropped](item)
	upgrade(record, dropped)
	return record, err
}

type headFormat1 struct {
	Runners       []string `cbor:"12,keyasint"`
	DeletedAgents []string `cbor:"15,keyasint"`
}

func upgradeHead(head *task.Head, old headFormat1) {
	head.Format1 = true
	for _, id := range old.Runners {
		head.Authors = append(head.Authors, policy.Agent(id))
	}
	for _, id := range old.DeletedAgents {
		head.Absences = append(head.Absences, task.Absence{Who: policy.Agent(id), Presence: task.Deleted})
	}
}

type entryFormat1 struct {
	Loss   *task.Loss `cbor:"11,keyasint"`
	Joined []string   `cbor:"13,keyasint"`
}

func upgradeEntry(entry *task.Entry, old entryFormat1) {
	entry.Format1 = true
	if event := entry.Event(task.DecisionRecorded); event != nil {
		event.Decision.NotCounted = event.Decision.Late
	}
	if entry.Joined = len(old.Joined) > 0; old.Loss != nil {
		entry.Losses = []task.Loss{*old.Loss}
	}
}

func decodeEntry(item table.Item) (*task.Entry, error) { return decodeUpgrading(item, upgradeEntry) }

func decodeRound(item table.Item) (*task.Round, error) {
	round, err := decodeUpgrading(item, func(round *task.Round, _ struct{}) { task.UpgradeRound(round) })
	if err == nil {
		round.Version = item.Version
	}
	return round, err
}

func decodeKey(item table.Item) (*identity.Key, error) {
	return decodeUpgrading(item, func(key *identity.Key, _ struct{}) { key.Format1 = true })
}

// Upgraded reports whether the store has been marked as of this program's format.
func (s *Store) Upgraded(ctx context.Context) (bool, error) {
	return get(ctx, s, formatKey, func(item table.Item) (bool, error) { return item.Format == Format, CheckFormat(item) })
}

// MarkUpgraded marks the store, and in the same commit starts the recheck that upgrades its tasks.
func (s *Store) MarkUpgraded(ctx context.Context, recheck *identity.Recheck) error {
	return s.commit(ctx, table.Put(marker(formatKey)), putRecheck(recheck))
}

// Format1Listings reads the record that format 1 kept of a task's entries.
func (s *Store) Format1Listings(ctx context.Context, taskID string) ([]task.Listing, error) {
	record, err := get(ctx, s, format1ListingsKey(taskID), decodeValue[struct {
		Listings []task.Listing `cbor:"2,keyasint"`
	}])
	return record.Listings, err
}

// ForgetFormat1Listings removes that record.
func (s *Store) ForgetFormat1Listings(ctx context.Context, taskID string) error {
	return s.commit(ctx, table.Delete(format1ListingsKey(taskID)))
}
