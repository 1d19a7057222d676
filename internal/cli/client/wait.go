package client

import (
	"context"
	"net/http"
	"strconv"
	"time"

	"quorate/internal/api"
)

// Each of these waits for as long as the server will. It also returns how long to pause before
// asking again, which is 0 unless the server does not wait.

// AwaitRun takes a queued run, or returns nil after in.WaitSeconds.
func (c Client) AwaitRun(ctx context.Context, in api.RunClaim) (*api.Turn, time.Duration, error) {
	return await[*api.Turn](ctx, c, http.MethodPost, "/runs/claim", in)
}

// AwaitTaskChange returns a task's cursor, at once if that differs from after.
func (c Client) AwaitTaskChange(ctx context.Context, id, after string) (string, time.Duration, error) {
	change, pause, err := await[api.Change](ctx, c, http.MethodGet, path("tasks", id, "changes")+waitQuery(after), nil)
	return change.Cursor, pause, err
}

// AwaitChange is AwaitTaskChange for every task.
func (c Client) AwaitChange(ctx context.Context, after string) (string, time.Duration, error) {
	change, pause, err := await[api.Change](ctx, c, http.MethodGet, "/changes"+waitQuery(after), nil)
	return change.Cursor, pause, err
}

// AwaitTurnEnd returns the run of the client's run token, at once if it has ended or has given its verdict.
func (c Client) AwaitTurnEnd(ctx context.Context, id string) (api.Run, time.Duration, error) {
	reply, pause, err := await[api.RunReply](ctx, c, http.MethodGet, path("tasks", id, "turn")+waitQuery(""), nil)
	return reply.Run, pause, err
}

func waitQuery(after string) string {
	return query(api.Page{}, "after", after, "wait_seconds", strconv.Itoa(api.MaxWaitSeconds))
}

func await[Out any](ctx context.Context, c Client, method, route string, body any) (Out, time.Duration, error) {
	out, header, err := exchange[Out](ctx, c, method, route, body)
	seconds, _ := strconv.Atoi(header.Get("Retry-After")) // With none, there is no pause.
	return out, time.Duration(seconds) * time.Second, err
}
