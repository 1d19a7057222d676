package store

import (
	"context"

	"quorate/internal/audit"
	"quorate/internal/engine"
	"quorate/internal/identity"
	"quorate/internal/storage/table"
	"quorate/internal/task"
)

// HeadWith reads a task's head, and in the same call what a request needs beside it.
func (s *Store) HeadWith(ctx context.Context, taskID string, also engine.Also) (found engine.Found, err error) {
	keys := append(make([]table.Key, 0, 3), headKey(taskID))
	if also.KeyID != "" {
		keys = append(keys, credentialKey(also.KeyID))
	}
	if also.AgentID != "" {
		keys = append(keys, under(agentsPrefix, also.AgentID))
	}
	if also.Groups {
		keys, found.Groups = append(keys, groupIndexKey), &identity.GroupIndex{}
	}
	items, err := s.items(ctx, keys)
	if err != nil {
		return engine.Found{}, err
	}
	found.Head = &task.Head{ID: taskID}
	for key, item := range items {
		switch {
		case key == keys[0]:
			found.Head, err = s.heads.decode(taskID, item)
		case key == groupIndexKey:
			found.Groups, err = decodeGroupIndex(item)
		case key.Partition == agentsPrefix.Partition:
			found.Agent, err = decodeAgent(item)
		default:
			found.Key, err = decode[identity.Key](item)
		}
		if err != nil {
			return engine.Found{}, err
		}
	}
	return found, nil
}

// Heads reads one head for each id. A long list would only flush the cache, so it goes round it.
func (s *Store) Heads(ctx context.Context, taskIDs []string) ([]*task.Head, error) {
	keys := make([]table.Key, len(taskIDs))
	for i, id := range taskIDs {
		keys[i] = headKey(id)
	}
	found, err := s.items(ctx, keys)
	if err != nil {
		return nil, err
	}
	heads := make([]*task.Head, len(taskIDs))
	for i, id := range taskIDs {
		heads[i] = &task.Head{ID: id}
		if item, ok := found[keys[i]]; ok {
			if heads[i], err = decodeHead(id, item); err != nil {
				return nil, err
			}
		}
	}
	return heads, nil
}

func decodeHead(taskID string, item table.Item) (*task.Head, error) {
	head, err := decodeUpgrading(item, upgradeHead)
	if err != nil {
		return nil, err
	}
	head.ID, head.Version, head.StepID = taskID, item.Version, item.Step
	return head, nil
}

// Commit writes the head, its journal entry, and the few items that go with them, in one transaction.
func (s *Store) Commit(ctx context.Context, c *task.Change) error {
	head := encode(headKey(c.ID), c.Head)
	head.Version, head.Step = c.Version, c.StepID
	record := &entryRecord{Entry: &c.Entry}
	largeParts := append(textWrites(c, record), roundWrites(c, record)...)
	entry := encode(entryKey(c.Head, c.Version), record)
	entry.Signal = signalOf(&c.Entry)

	writes := []table.Write{
		table.Put(head).When(table.Condition{Version: c.Before.Version, Step: c.Before.StepID}),
		table.Put(entry),
	}
	writes = append(writes, historyWrites(c)...)
	writes = append(writes, largeParts...)
	writes = append(writes, leaseWrites(c)...)
	writes = append(writes, placeWrites(c)...)
	writes = append(writes, auditWrites(audit.OfChange(c))...)
	err := s.commit(ctx, writes...)
	if err == nil {
		s.heads.keep(c.Head, head)
	}
	return err
}
