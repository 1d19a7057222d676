package trial

import (
	"errors"
	"fmt"
	"strconv"

	"quorate/internal/base/limits"
	"quorate/internal/policy"
	"quorate/internal/task"
)

// world is one in which everyone exists, no agent can be cast, and there is no other task.
type world struct {
	members map[string][]string
	texts   task.Texts
	lastID  int
}

var errNoHistory = errors.New("a trial has no earlier rounds or leases")

func (w *world) NewID() string {
	w.lastID++
	return strconv.Itoa(w.lastID)
}

func (w *world) Roster(participants []policy.Participant, groups []string) (task.Roster, error) {
	roster := task.Roster{Standings: map[policy.Participant]task.Standing{}, Members: map[string]map[string]bool{}}
	for _, p := range participants {
		roster.Standings[p] = task.Standing{Registered: true}
	}
	for _, group := range groups {
		members, listed := w.members[group]
		for i := 0; !listed && i < limits.MaxDeciders; i++ {
			members = append(members, fmt.Sprintf("member %d of %s", i, group))
		}
		roster.Members[group] = map[string]bool{}
		for _, id := range members {
			roster.Members[group][id] = true
		}
	}
	return roster, nil
}

func (w *world) Texts(*task.Head, task.TextVersions) (task.Texts, error) { return w.texts, nil }
func (*world) Candidates(policy.Role) ([]string, error)                  { return nil, nil }
func (*world) TakenSlots(task.Lane, int) ([]string, error)               { return nil, nil }
func (*world) ClosedRound(*task.Head, int) (*task.Round, error)          { return nil, errNoHistory }
func (*world) Lease(*task.Head, string, int) (*task.Lease, error)        { return nil, errNoHistory }
