package identity

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"quorate/internal/api"
	"quorate/internal/api/paging"
	"quorate/internal/audit"
	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/task"
)

// Group is the record of a group.
type Group struct {
	Version int64    `cbor:"-"`
	ID      string   `cbor:"1,keyasint"`
	Members []string `cbor:"2,keyasint,omitempty"`
	// Disabled repeats which members are, so that a task can tell when too few are left.
	Disabled []string `cbor:"3,keyasint,omitempty"`
	// FromSignIn are the members whom the sign-in provider put there. It takes out no others.
	FromSignIn []string `cbor:"4,keyasint,omitempty"`

	once    sync.Once
	enabled map[string]bool
}

func (g *Group) enabledMembers() map[string]bool {
	g.once.Do(func() {
		g.enabled = make(map[string]bool, len(g.Members))
		for _, id := range g.Members {
			g.enabled[id] = true
		}
		for _, id := range g.Disabled {
			delete(g.enabled, id)
		}
	})
	return g.enabled
}

func (g *Group) view() api.Group {
	return api.Group{ID: g.ID, Members: append([]string{}, g.Members...), FromSignIn: g.FromSignIn}
}

// PutGroup creates a group or replaces its members, and sets off a recheck of the open tasks that ask for it.
func (d *Directory) PutGroup(ctx context.Context, caller Caller, id string, in api.GroupEdit) (api.GroupReply, error) {
	if err := cmp.Or(Admins.Check(caller, "change a group"), limits.CheckID("id", id)); err != nil {
		return api.GroupReply{}, err
	}
	members, err := distinctMembers(in.Members)
	if err != nil {
		return api.GroupReply{}, err
	}
	var reply api.GroupReply
	request := d.Request(caller)
	err = d.update(ctx, func() (Update, error) {
		// The index is read first, so that the commit fails if a member is disabled or enabled after being read.
		index, err := d.GroupIndex(ctx)
		if err != nil {
			return Update{}, err
		}
		records, err := d.Store.Records(ctx, nil, members, false)
		if err != nil {
			return Update{}, err
		}
		group := &Group{ID: id, Members: members}
		prior, err := d.Store.Groups(ctx, index, id)
		if err != nil {
			return Update{}, err
		}
		// Adding one member by hand must not make the provider's members permanent.
		var before []string
		if len(prior) > 0 {
			before = prior[0].Members
			group.FromSignIn = slices.DeleteFunc(slices.Clone(prior[0].FromSignIn), func(id string) bool { return !slices.Contains(members, id) })
		}
		reply = api.GroupReply{Group: group.view()}
		if reply.Warnings, err = group.checkMembers(records.People); err != nil {
			return Update{}, err
		}
		if len(prior) > 0 && slices.Equal(before, members) {
			return Update{}, nil
		}
		update := d.planGroup(index, group)
		update.Audit = membersChanged(request, before, group)
		return update, index.hasRoomFor(id)
	})
	return reply, err
}

func membersChanged(request audit.Request, before []string, group *Group) *audit.Entry {
	return request.Did(audit.GroupChanged, api.AuditDetails{ID: group.ID, Added: task.Without(group.Members, before), Removed: task.Without(before, group.Members)})
}

func distinctMembers(members []string) ([]string, error) {
	if len(members) > limits.MaxGroupMembers {
		return nil, refusal.Invalid.Errorf("a group has a limit of %d members; split it", limits.MaxGroupMembers)
	}
	var distinct []string
	spellings, size := make(map[string]string, len(members)), 0
	for _, id := range members {
		if err := limits.CheckID("a member's id", id); err != nil {
			return nil, err
		}
		switch first, repeated := spellings[limits.Fold(id)]; {
		case !repeated:
			spellings[limits.Fold(id)], distinct, size = id, append(distinct, id), size+len(id)
		case first != id:
			return nil, refusal.Invalid.Errorf("members %q and %q differ only by letter case or Unicode form; keep one", first, id)
		}
	}
	if size > limits.MaxGroupBytes {
		return nil, refusal.TooLarge.Errorf("the members' ids are past the limit of %d KiB in all; split the group", limits.MaxGroupBytes>>10)
	}
	return distinct, nil
}

// checkMembers notes who is disabled, refuses a misspelt member, and warns of those who cannot vote yet.
func (g *Group) checkMembers(people map[string]*Person) (warnings []string, err error) {
	var keyless []string
	for _, id := range g.Members {
		switch standing := people[limits.Fold(id)].standingAs(id); {
		case standing.SpeltAs != "":
			return nil, refusal.Invalid.Errorf("there is no person %q; did you mean %q?", id, standing.SpeltAs)
		case standing.Presence == task.Disabled:
			g.Disabled = append(g.Disabled, id)
		// A login lets them vote on a forge, or sign in.
		case standing.Presence == task.Unknown && len(standing.Logins) == 0:
			keyless = append(keyless, id)
		}
	}
	if len(keyless) > 0 {
		warnings = append(warnings, fmt.Sprintf("%d of the members cannot vote until they have a user key: %s", len(keyless), limits.Shorten(strings.Join(keyless, ", "), 500)))
	}
	return warnings, nil
}

func (d *Directory) planGroup(index *GroupIndex, group *Group) Update {
	next := index.next()
	group.Version, next.Versions[group.ID] = next.Version, next.Version
	return Update{Index: next, Group: group, Recheck: NewRecheck(d.Environment, task.List{Kind: task.WithGroup, Owner: group.ID})}
}

// DeleteGroup removes a group. A requirement that names it then has nobody from it.
func (d *Directory) DeleteGroup(ctx context.Context, caller Caller, id string) error {
	if err := Admins.Check(caller, "delete a group"); err != nil {
		return err
	}
	absent, request := errNoGroup(id), d.Request(caller)
	return d.update(ctx, func() (Update, error) {
		index, err := d.GroupIndex(ctx)
		if err != nil || index.Versions[id] == 0 {
			return Update{}, cmp.Or(err, absent)
		}
		// From here on, finding no group means that an earlier attempt, whose answer was lost, succeeded.
		absent = nil
		update := d.planGroup(index, &Group{ID: id})
		delete(update.Index.Versions, id)
		update.Audit = request.Did(audit.GroupDeleted, api.AuditDetails{ID: id})
		return update, nil
	})
}

// Group returns a group.
func (d *Directory) Group(ctx context.Context, caller Caller, id string) (api.Group, error) {
	if err := Readers.Check(caller, "read a group"); err != nil {
		return api.Group{}, err
	}
	index, err := d.GroupIndex(ctx)
	if err != nil {
		return api.Group{}, err
	}
	groups, err := d.Store.Groups(ctx, index, id)
	if err != nil || len(groups) == 0 {
		return api.Group{}, cmp.Or(err, errNoGroup(id))
	}
	return groups[0].view(), nil
}

// Groups lists the groups.
func (d *Directory) Groups(ctx context.Context, caller Caller, page api.Page) (api.GroupList, error) {
	if err := Readers.Check(caller, "list groups"); err != nil {
		return api.GroupList{}, err
	}
	index, err := d.GroupIndex(ctx)
	if err != nil {
		return api.GroupList{}, err
	}
	groups, more, err := paging.Fill("groups", page, func(after string, n int) ([]paging.Row[api.Group], bool, error) {
		ids := slices.DeleteFunc(index.ids(), func(id string) bool { return id <= after })
		found, err := d.Store.Groups(ctx, index, ids[:min(n, len(ids))]...)
		return paging.RowsOf(found, func(group *Group) (string, *api.Group) { return group.ID, new(group.view()) }), len(ids) > n, err
	})
	return api.GroupList{Groups: groups, More: more}, err
}

func errNoGroup(id string) error {
	return refusal.NotFound.Errorf("there is no group %.128q; list the groups to find its id", id)
}
