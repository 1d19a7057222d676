package store

import (
	"cmp"
	"context"

	"quorate/internal/storage/table"
	"quorate/internal/task"
)

// textPart is one of a task's texts. Each has items of its own, so that a list of titles reads no description.
type textPart struct {
	name    string
	version int64
	only    task.Texts
}

// textParts splits texts into their parts, the title first.
func textParts(head *task.Head, texts task.Texts) []textPart {
	return []textPart{
		{"title", head.TitleVersion, task.Texts{Title: texts.Title}},
		{"description", head.DescriptionVersion, task.Texts{Description: texts.Description}},
		{"handoff", head.HandoffVersion, task.Texts{Handoff: texts.Handoff}},
	}
}

func textWrites(c *task.Change) (writes []table.Write) {
	written := []bool{c.NewTexts.Title != nil, c.NewTexts.Description != nil, c.NewTexts.Handoff != nil}
	for i, part := range textParts(c.Head, c.NewTexts.Over(task.Texts{})) {
		if written[i] {
			writes = append(writes, table.Put(encode(textKey(c.Head, part.name, c.Version), part.only)))
		}
	}
	return writes
}

// Texts reads the texts that each head names.
func (s *Store) Texts(ctx context.Context, titlesOnly bool, heads ...*task.Head) ([]task.Texts, error) {
	var keys []table.Key
	var owners []int
	for i, head := range heads {
		for n, part := range textParts(head, task.Texts{}) {
			if part.version != 0 && (n == 0 || !titlesOnly) {
				keys, owners = append(keys, textKey(head, part.name, part.version)), append(owners, i)
			}
		}
	}
	found, err := s.namedItems(ctx, keys)
	if err != nil {
		return nil, err
	}
	texts := make([]task.Texts, len(heads))
	for i, key := range keys {
		item, ok := found[key]
		if !ok {
			continue // The task was deleted since its head was read.
		}
		part, err := decode[task.Texts](item)
		if err != nil {
			return nil, err
		}
		t := &texts[owners[i]]
		if t.Title, t.Description = cmp.Or(t.Title, part.Title), cmp.Or(t.Description, part.Description); !part.Handoff.IsZero() {
			t.Handoff = part.Handoff
		}
	}
	return texts, nil
}
