package followup

import (
	"context"

	"quorate/internal/identity"
	"quorate/internal/task"
)

// Upgrade brings a store of an earlier format up to date, once. Records of any format can be read without it. It registers
// the holders of keys as people, and starts a recheck of every task, which stores each in the new format and so fills the new lists.
// If it is cut short, the next call carries on.
func (s *Service) Upgrade(ctx context.Context) error {
	if s.upgraded.Load() {
		return nil
	}
	done, err := s.Store.Upgraded(ctx)
	if err == nil && !done {
		err = s.Directory.RegisterKeyholders(ctx)
	}
	if err == nil && !done {
		err = s.Store.MarkUpgraded(ctx, identity.NewRecheck(s.Directory.Environment, task.List{Kind: task.AllTasks}))
	}
	s.upgraded.Store(err == nil)
	return err
}
