package store

import (
	"cmp"
	"context"

	"quorate/internal/storage/table"
	"quorate/internal/task"
)

// textPart is one of a task's texts. Each is stored apart, so that a list of titles reads no long description.
type textPart struct {
	kind    string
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

// textWrites returns the writes of the new texts that the entry does not take.
func textWrites(c *task.Change, entry *entryRecord) (writes []table.Write) {
	written := []bool{c.NewTexts.Title != nil, c.NewTexts.Description != nil, c.NewTexts.Handoff != nil}
	for i, text := range textParts(c.Head, c.NewTexts.Over(task.Texts{})) {
		if name := textName(text.kind, c.Version); written[i] && !entry.enclose(name, text.only) {
			writes = append(writes, table.Put(encode(historyKey(c.Head, name), text.only)))
		}
	}
	return writes
}

// Texts reads the texts that each head names.
func (s *Store) Texts(ctx context.Context, titlesOnly bool, heads ...*task.Head) ([]task.Texts, error) {
	var parts []part
	var owners []int
	for i, head := range heads {
		for n, text := range textParts(head, task.Texts{}) {
			if text.version != 0 && (n == 0 || !titlesOnly) {
				parts, owners = append(parts, part{head, textName(text.kind, text.version), text.version}), append(owners, i)
			}
		}
	}
	found, err := readParts(ctx, s, parts, decode[task.Texts])
	if err != nil {
		return nil, err
	}
	texts := make([]task.Texts, len(heads))
	for i, text := range found {
		if text == nil {
			continue
		}
		t := &texts[owners[i]]
		if t.Title, t.Description = cmp.Or(t.Title, text.Title), cmp.Or(t.Description, text.Description); !text.Handoff.IsZero() {
			t.Handoff = text.Handoff
		}
	}
	return texts, nil
}
