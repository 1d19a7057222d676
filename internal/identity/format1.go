package identity

import (
	"context"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
)

// RegisterKeyholders gives each subject of a person's key the record that format 1 lacked.
// It writes those keys again too, so that a program which cannot read the new format refuses them all, and changes nothing.
func (d *Directory) RegisterKeyholders(ctx context.Context) error {
	keys, err := d.keysWhere(ctx, func(key *Key) bool { return key.Role != api.AgentRole && key.Format1 })
	for _, listed := range keys {
		if err != nil {
			break
		}
		err = d.update(ctx, func() (Update, error) {
			var key *Key
			update, err := d.planPerson(ctx, listed.Subject, func(person *Person) (err error) {
				// It is read after its person, so that a revocation cannot be undone.
				key, err = d.Store.Key(ctx, listed.ID)
				person.HasVotingKey = person.HasVotingKey || key != nil && key.votes()
				return err
			})
			// Of two subjects that differ by case alone, the one with the older key is the person. The other's keys go on working.
			if key == nil && err == nil || refusal.Conflict.Is(err) {
				return Update{}, nil
			}
			update.PutKeys = []*Key{key}
			return update, err
		})
	}
	return err
}
