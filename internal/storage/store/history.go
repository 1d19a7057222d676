package store

import (
	"context"
	"slices"

	"quorate/internal/storage/table"
	"quorate/internal/task"
)

// roundWrites returns the writes of the rounds that the entry does not take.
func roundWrites(c *task.Change, entry *entryRecord) (writes []table.Write) {
	for _, round := range c.ClosedRounds {
		// One that has been an item stays so, since its next write is conditional on that item's version.
		if name := roundName(round.Number); round.Version > 0 || c.RoundVersion(round.Number) == 0 || !entry.enclose(name, round) {
			writes = append(writes, next(encode(historyKey(c.Head, name), round), round.Version+1))
		}
	}
	return writes
}

func historyWrites(c *task.Change) (writes []table.Write) {
	if mark := c.Superseded; mark != nil {
		writes = append(writes, table.Put(encode(under(supersededPrefix(c.Head, mark.Round), ordinal(mark.Version)), mark)))
	}
	for _, session := range c.FiledSessions {
		writes = append(writes, table.Put(encode(under(sessionsPrefix(c.Head), session.ID), session)))
	}
	return writes
}

// Entries reads journal entries by version.
func (s *Store) Entries(ctx context.Context, head *task.Head, versions ...int64) ([]*task.Entry, error) {
	keys := make([]table.Key, len(versions))
	for i, version := range versions {
		keys[i] = entryKey(head, version)
	}
	return getMany(ctx, s.namedItems, keys, decodeEntry)
}

// Journal reads journal entries in order, from a version on. It skips those that are lost, as some can be from a restored export.
func (s *Store) Journal(ctx context.Context, head *task.Head, from int64, limit int) ([]*task.Entry, bool, error) {
	from = max(from, head.FirstVersion)
	found, more, err := page(ctx, s, journalPrefix(head), ordinal(from-1), limit, decodeEntry)
	entries := make([]*task.Entry, 0, len(found))
	for _, entry := range found {
		// A page that races two commits can have the second and not the first. Only a Get tells that from a loss.
		for ; from < entry.Version; from++ {
			if from > head.Version {
				return entries, false, nil
			}
			missed, err := s.Entries(ctx, head, from)
			if err != nil {
				return nil, false, err
			}
			entries = append(entries, missed...)
		}
		entries, from = append(entries, entry), entry.Version+1
	}
	return entries, more, err
}

// Rounds reads closed rounds by number.
func (s *Store) Rounds(ctx context.Context, head *task.Head, numbers ...int) ([]*task.Round, error) {
	parts := make([]part, len(numbers))
	for i, number := range numbers {
		parts[i] = part{head, roundName(number), head.RoundVersion(number)}
	}
	rounds, err := readParts(ctx, s, parts, decodeRound)
	return slices.DeleteFunc(rounds, func(round *task.Round) bool { return round == nil }), err
}

// Supersessions reads which of a round's verdicts no longer stand, in order.
func (s *Store) Supersessions(ctx context.Context, head *task.Head, round int, after int64, limit int) ([]task.Supersession, error) {
	marks, _, err := page(ctx, s, supersededPrefix(head, round), ordinal(after), limit, decodeValue[task.Supersession])
	return marks, err
}

// EndedSession reads one ended session.
func (s *Store) EndedSession(ctx context.Context, head *task.Head, id string) (*task.Session, error) {
	return get(ctx, s, under(sessionsPrefix(head), id), decode[task.Session])
}

// EndedSessions reads ended sessions in order of id.
func (s *Store) EndedSessions(ctx context.Context, head *task.Head, afterID string, limit int) ([]task.Session, error) {
	sessions, _, err := page(ctx, s, sessionsPrefix(head), afterID, limit, decodeValue[task.Session])
	return sessions, err
}

// Purge removes the history of a deleted task. If it is cut short, the next call carries on.
func (s *Store) Purge(ctx context.Context, taskID string, firstVersion int64) error {
	remove := func(item table.Item) (table.Write, error) { return table.Delete(item.Key), nil }
	for {
		writes, more, err := page(ctx, s, historyPrefix(taskID, firstVersion), "", table.MaxWrites, remove)
		if err == nil && len(writes) > 0 {
			err = s.commit(ctx, writes...)
		}
		if err != nil || !more {
			return err
		}
	}
}
