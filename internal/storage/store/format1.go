package store

import (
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
	if entry.Joined = len(old.Joined) > 0; old.Loss != nil {
		entry.Losses = []task.Loss{*old.Loss}
	}
}

func decodeEntry(item table.Item) (*task.Entry, error) { return decodeUpgrading(item, upgradeEntry) }
