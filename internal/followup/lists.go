package followup

import (
	"context"
	"slices"

	"quorate/internal/storage/retry"
	"quorate/internal/storage/table"
	"quorate/internal/task"
)

// Projection records exactly which entries the lists hold for a task.
type Projection struct {
	Version int64 `cbor:"-"`
	// ListedVersion is the head's ListedVersion that the entries are complete for.
	ListedVersion int64          `cbor:"1,keyasint,omitempty"`
	Listings      []task.Listing `cbor:"2,keyasint,omitempty"`
}

// relist brings the lists up to date with a task, at least as far as a journal entry.
func (s *Service) relist(ctx context.Context, entry *task.Entry) error {
	for done := false; !done; {
		err := retry.Do(ctx, s.Directory.Environment, func() (err error) {
			done, err = s.project(ctx, entry)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// project brings the lists up to date with the head, by as much as one commit can hold.
func (s *Service) project(ctx context.Context, entry *task.Entry) (done bool, err error) {
	// The projection is read before the head. A writer with an older head therefore loses its commit.
	current, err := s.Store.Projection(ctx, entry.TaskID)
	if err != nil || current.ListedVersion >= entry.Version {
		return true, err
	}
	t, err := s.Engine.Load(ctx, entry.TaskID)
	if err != nil {
		return false, err
	}

	wanted := t.Listings()
	remove, add := without(current.Listings, wanted), without(wanted, current.Listings)
	next := Projection{Version: current.Version + 1, ListedVersion: t.ListedVersion}
	const room = table.MaxWrites - 1
	if done = len(remove)+len(add) <= room; !done {
		remove = remove[:min(len(remove), room)]
		add = add[:room-len(remove)]
		next.ListedVersion = current.ListedVersion
	}
	next.Listings = append(without(current.Listings, remove), add...)
	return done, s.Store.Project(ctx, entry.TaskID, next, add, remove)
}

func without(listings, others []task.Listing) []task.Listing {
	excluded := make(map[task.Listing]bool, len(others))
	for _, listing := range others {
		excluded[listing] = true
	}
	return slices.DeleteFunc(slices.Clone(listings), func(listing task.Listing) bool { return excluded[listing] })
}
