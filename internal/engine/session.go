package engine

import (
	"cmp"
	"context"
	"slices"

	"quorate/internal/api"
	"quorate/internal/api/paging"
	"quorate/internal/api/view"
	"quorate/internal/base/environment"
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
	surface, agent := cmp.Or(in.Surface, api.Office), policy.Agent(in.AgentID)
	if surface != api.Office && surface != api.Kanban {
		return api.OpenedSession{}, refusal.Invalid.Errorf("surface must be office or kanban, not %.40q", surface)
	}
	done, err := e.run(ctx, caller, taskID, task.OpenSession{Agent: agent})
	if err != nil {
		return api.OpenedSession{}, err
	}
	session := cmp.Or(done.SessionByID(done.Opened.ID), &done.Opened)
	token, err := e.sign(ctx, caller, in.AgentID, identity.Grant{
		TaskID: taskID, SessionID: session.ID, Surface: surface, TokenID: environment.NewID(e.env), IssuedVersion: done.Version,
	})
	return api.OpenedSession{Session: view.Session(*session), Token: token}, err
}

// sign makes a token that dies with the caller's key.
func (e *Engine) sign(ctx context.Context, caller *Caller, agentID string, grant identity.Grant) (string, error) {
	grant.ByAdmin = caller.Role != api.AgentRole
	return e.directory.Secrets.Sign(ctx, agentID, caller.KeyID, grant, e.env.Now())
}

// SetSessionState moves a session to another state. An ended session stays as it ended.
func (e *Engine) SetSessionState(ctx context.Context, caller *Caller, taskID, sessionID string, in api.SessionEdit) (api.Session, error) {
	state := task.SessionState(in.State)
	done, err := e.permit(ctx, caller, identity.SessionOwners, "change a session", taskID, task.SetSessionState{ID: sessionID, State: state})
	if err != nil {
		return api.Session{}, err
	}
	var session *task.Session
	known := slices.Concat(done.Sessions, done.UnfiledSessions, done.FiledSessions)
	if at := slices.IndexFunc(known, func(s task.Session) bool { return s.ID == sessionID }); at >= 0 {
		session = &known[at]
	} else if limits.CheckID("sid", sessionID) == nil {
		session, err = e.store.EndedSession(ctx, done.Head, sessionID)
	}
	switch {
	case err != nil:
		return api.Session{}, err
	case session == nil:
		return api.Session{}, refusal.NotFound.Errorf("task %q has no session %.128q; list its sessions to find the id", taskID, sessionID)
	case session.State != state && session.State.Final():
		return api.Session{}, refusal.Conflict.Errorf("session %q has ended as %s, which is final; open a new one", sessionID, session.State)
	}
	return view.Session(*session), nil
}

// Sessions lists a task's sessions, live and ended, oldest first.
func (e *Engine) Sessions(ctx context.Context, caller *Caller, taskID string, page api.Page) (api.SessionList, error) {
	t, err := e.read(ctx, caller, taskID)
	if err != nil {
		return api.SessionList{}, err
	}
	inHead, err := t.SessionsInHead(world{ctx, e, caller})
	if err != nil {
		return api.SessionList{}, err
	}
	sessions, more, err := paging.Fill("sessions", page, func(after string, n int) ([]paging.Row[api.Session], bool, error) {
		found, err := e.store.EndedSessions(ctx, t.Head, after, n+1)
		for _, session := range inHead {
			if session.ID > after {
				found = append(found, session)
			}
		}
		// One that ended since the head was read is here twice, and its ending comes first.
		slices.SortStableFunc(found, func(a, b task.Session) int { return cmp.Compare(a.ID, b.ID) })
		found = slices.CompactFunc(found, func(a, b task.Session) bool { return a.ID == b.ID })
		return paging.RowsOf(found[:min(n, len(found))], func(s task.Session) (string, *api.Session) {
			return s.ID, new(view.Session(s))
		}), len(found) > n, err
	})
	return api.SessionList{Sessions: sessions, More: more}, err
}
