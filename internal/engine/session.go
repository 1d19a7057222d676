package engine

import (
	"cmp"
	"context"
	"slices"

	"quorate/internal/api"
	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/identity"
	"quorate/internal/policy"
	"quorate/internal/task"
)

// OpenSession finds or creates an agent's session on a task, and gives a token for it.
func (e *Engine) OpenSession(ctx context.Context, caller *Caller, taskID string, in api.NewSession) (api.OpenedSession, error) {
	if err := identity.SessionOpeners.Check(caller.Caller, "open a session"); err != nil {
		return api.OpenedSession{}, err
	}
	surface := cmp.Or(in.Surface, api.Office)
	if surface != api.Office && surface != api.Kanban {
		return api.OpenedSession{}, refusal.Invalid.Errorf("surface must be office or kanban, not %.40q", surface)
	}
	done, err := decide(ctx, e, caller, taskID, func(c *task.Change) (task.Session, error) {
		agent := policy.Agent(in.AgentID)
		if err := c.MayActFor(agent); err != nil {
			return task.Session{}, err
		}
		if _, err := e.registered(ctx, agent); err != nil {
			return task.Session{}, err
		}
		return c.OpenSession(agent)
	})
	if err != nil {
		return api.OpenedSession{}, err
	}
	token, err := e.secrets.Sign(ctx, in.AgentID, identity.Grant{TaskID: taskID, SessionID: done.result.ID, Surface: surface}, e.env.Now())
	return api.OpenedSession{Session: done.result.View(), Token: token}, err
}

// SetSessionState moves a session to another state. An ended session stays as it ended.
func (e *Engine) SetSessionState(ctx context.Context, caller *Caller, taskID, sessionID string, in api.SessionEdit) (api.Session, error) {
	if err := identity.SessionOwners.Check(caller.Caller, "change a session"); err != nil {
		return api.Session{}, err
	}
	done, err := decide(ctx, e, caller, taskID, func(c *task.Change) (*task.Session, error) {
		return c.SetSessionState(sessionID, in.State)
	})
	if err != nil {
		return api.Session{}, err
	}
	session := done.result
	if session == nil && limits.CheckID("sid", sessionID) == nil {
		if session, err = e.store.EndedSession(ctx, done.Head, sessionID); err != nil {
			return api.Session{}, err
		}
	}
	switch {
	case session == nil:
		return api.Session{}, refusal.NotFound.Errorf("task %q has no session %.128q; list its sessions to find the id", taskID, sessionID)
	case session.State != in.State:
		return api.Session{}, refusal.Conflict.Errorf("session %q has ended as %s, which is final; open a new one", sessionID, session.State)
	}
	return session.View(), nil
}

// Sessions lists a task's sessions, live and ended, oldest first.
func (e *Engine) Sessions(ctx context.Context, caller *Caller, taskID string, page api.Page) (api.SessionList, error) {
	t, err := e.view(ctx, caller, taskID)
	if err != nil {
		return api.SessionList{}, err
	}
	sessions, more, err := fillPage("sessions", page, func(after string, n int) ([]row[api.Session], bool, error) {
		found, err := e.store.EndedSessions(ctx, t.Head, after, n+1)
		for _, live := range t.Sessions {
			if live.ID > after {
				found = append(found, live)
			}
		}
		// One that ended since the head was read is here twice, and its ending comes first.
		slices.SortStableFunc(found, func(a, b task.Session) int { return cmp.Compare(a.ID, b.ID) })
		found = slices.CompactFunc(found, func(a, b task.Session) bool { return a.ID == b.ID })
		return rowsOf(found[:min(n, len(found))], func(s task.Session) (string, *api.Session) {
			return s.ID, new(s.View())
		}), len(found) > n, err
	})
	return api.SessionList{Sessions: sessions, More: more}, err
}
