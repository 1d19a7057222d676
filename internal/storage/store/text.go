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

// lostText stands in for a text that the store has lost, so that nobody judges a task as if it had none.
const lostText = "[This text has been lost from the store.]"

// standIn returns what to show for a text that was not found.
func (s *Store) standIn(ctx context.Context, missing part) (*task.Texts, error) {
	// Format 1's journal does not say whether a task was created with a description, so an upgraded head may name one that never was.
	entries, err := s.Entries(ctx, missing.head, missing.version)
	if err != nil || len(entries) > 0 && entries[0].Format1 {
		return &task.Texts{}, err
	}
	heads, err := s.Heads(ctx, []string{missing.head.ID})
	if err != nil {
		return nil, err
	}
	if now := heads[0]; !now.Deleted && now.FirstVersion == missing.head.FirstVersion && now.Version >= missing.version {
		for _, text := range textParts(missing.head, task.Texts{Title: lostText, Description: lostText, Handoff: task.Handoff{Summary: lostText}}) {
			if textName(text.kind, text.version) == missing.name {
				return &text.only, nil
			}
		}
	}
	return &task.Texts{}, nil // It went with its task.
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
			if text, err = s.standIn(ctx, parts[i]); err != nil {
				return nil, err
			}
		}
		t := &texts[owners[i]]
		if t.Title, t.Description = cmp.Or(t.Title, text.Title), cmp.Or(t.Description, text.Description); !text.Handoff.IsZero() {
			t.Handoff = text.Handoff
		}
	}
	return texts, nil
}
