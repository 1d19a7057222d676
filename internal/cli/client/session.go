package client

import (
	"context"
	"net/http"

	"quorate/internal/api"
)

// OpenSession finds or creates an agent's session.
func (c Client) OpenSession(ctx context.Context, id string, in api.NewSession) (api.OpenedSession, error) {
	return call[api.OpenedSession](ctx, c, http.MethodPost, path("tasks", id, "sessions"), in)
}

// Sessions reads a page of a task's sessions.
func (c Client) Sessions(ctx context.Context, id string, page api.Page) (api.SessionList, error) {
	return call[api.SessionList](ctx, c, http.MethodGet, path("tasks", id, "sessions")+query(page), nil)
}

// SetSessionState sets a session's state.
func (c Client) SetSessionState(ctx context.Context, id, sessionID string, state api.SessionState) (api.Session, error) {
	reply, err := call[api.SessionReply](ctx, c, http.MethodPatch, path("tasks", id, "sessions", sessionID), api.SessionEdit{State: state})
	return reply.Session, err
}
