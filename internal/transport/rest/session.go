package rest

import (
	"context"
	"net/http"

	"quorate/internal/api"
	"quorate/internal/engine"
)

func sessions(r *Router) {
	handle(r, op{"POST /tasks/{id}/sessions", "openSession", "Find or create an agent's session, and get a token", http.StatusOK},
		func(ctx context.Context, caller *engine.Caller, in *byIDWith[api.NewSession]) (api.OpenedSession, error) {
			return r.Engine.OpenSession(ctx, caller, in.ID, in.Body)
		})
	handle(r, op{"GET /tasks/{id}/sessions", "listSessions", "List a task's sessions, live and ended", http.StatusOK},
		func(ctx context.Context, caller *engine.Caller, in *pageOf) (api.SessionList, error) {
			return r.Engine.Sessions(ctx, caller, in.ID, in.Page)
		})
	type sessionEdit struct {
		ByID
		SessionID string `path:"sid"`
		Body      api.SessionEdit
	}
	handle(r, op{"PATCH /tasks/{id}/sessions/{sid}", "setSessionState", "Set a session's state", http.StatusOK},
		func(ctx context.Context, caller *engine.Caller, in *sessionEdit) (api.SessionReply, error) {
			session, err := r.Engine.SetSessionState(ctx, caller, in.ID, in.SessionID, in.Body)
			return api.SessionReply{Session: session}, err
		})
}
