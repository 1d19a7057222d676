// Package localstack runs the whole system in one process, from the same handlers that the functions run.
package localstack

import (
	"cmp"
	"context"
	"net/http"
	"sync"
	"time"

	"quorate/internal/assembly"
	"quorate/internal/assembly/outbound"
	"quorate/internal/base/environment"
	"quorate/internal/base/sleep"
	"quorate/internal/connect/oidc"
	"quorate/internal/followup"
	"quorate/internal/followup/outbox"
	"quorate/internal/identity"
	"quorate/internal/settings"
	"quorate/internal/storage/table"
	"quorate/internal/telemetry"
	"quorate/internal/transport/board"
	"quorate/internal/transport/mcpserver"
	"quorate/internal/transport/rest"
	"quorate/internal/transport/web"
	"quorate/internal/workflow/file"
)

const sweepEvery = 500 * time.Millisecond

// Config is what a Stack is made from.
type Config struct {
	Table    table.Table
	Feed     table.Feed
	Secrets  identity.Secrets
	Recorder *telemetry.Recorder
	// MaxLag, if set, is how far the feed may fall behind before requests wait to commit.
	MaxLag time.Duration
	// PublicURL is where a proxy in front of the server is reached, if there is one.
	PublicURL string
	// LocalURL is where the server listens. Links start with it if there is no PublicURL.
	LocalURL string
	// Settings may be left out, and then the stack calls nobody.
	Settings settings.File
	// Environment is the real one if left out.
	Environment environment.Environment
}

// Stack is every function at once.
type Stack struct {
	assembly.Parts
	// Handler serves REST, MCP and the board.
	Handler http.Handler
	Outbox  *outbox.Outbox

	recorder *telemetry.Recorder
	follower follower
}

// New wires a Stack. Nothing follows from a commit until Run is called.
func New(config Config) *Stack {
	recorder := config.Recorder
	env := cmp.Or(config.Environment, environment.Real)
	paced := newPacer(config.Table, env.Now, config.MaxLag)
	parts := assembly.Assemble(paced, config.Secrets, recorder, env)
	if config.MaxLag > 0 {
		parts.Engine.Hold = paced.hold
	}
	box := outbound.New(outbound.Config{
		Parts: parts, Settings: config.Settings, Table: config.Table, Observer: recorder, PublicURL: cmp.Or(config.PublicURL, config.LocalURL),
	})
	service := web.Service{Engine: parts.Engine, Directory: parts.Directory, Recorder: recorder, Waiters: parts.Waiters, PublicURL: func(r *http.Request) string {
		return cmp.Or(config.PublicURL, "http://"+r.Host)
	}}
	service.Outbox = func(context.Context) (web.Outbox, error) { return box, nil }
	provider := oidc.New(config.Settings.SignIn, config.PublicURL, parts.Directory.Environment)
	service.SignIn = func(context.Context) (identity.Provider, error) { return provider, nil }

	s := &Stack{
		Parts: parts, Outbox: box, recorder: recorder,
		follower: follower{
			table: config.Table, feed: config.Feed, pacer: paced, health: &feedHealth{now: env.Now},
			readers: []followup.Reader{parts.Followup.SessionReader(), parts.Followup.DispatchReader(box.Publish)},
		},
	}
	service.FeedStopped = s.follower.health.stopped
	routes := rest.Handler(service, rest.All(rest.Files{Parse: file.Parse, Format: file.Format}, board.Handler()), rest.Mount("/mcp", mcpserver.Handler(service)),
		rest.Mount("GET /metrics", s.metricsHandler(service)))
	s.Handler = web.Identify(checkHost(service, config.PublicURL, routes))
	return s
}

// Run does the work of the stream's readers, the sweep and the outbox, until ctx ends.
func (s *Stack) Run(ctx context.Context) {
	var jobs sync.WaitGroup
	jobs.Go(func() { s.repeat(ctx, "follow the stream", time.Second, s.follower.follow) })
	jobs.Go(func() { s.repeat(ctx, "retry failed stream records", time.Second, s.follower.retryParked) })
	jobs.Go(func() { s.repeat(ctx, "sweep", sweepEvery, s.Followup.Sweep) })
	jobs.Go(func() { s.repeat(ctx, "expire keys and memberships", time.Minute, s.Directory.Expire) })
	jobs.Go(func() { s.repeat(ctx, "save the uses of keys", 5*time.Second, s.Directory.SaveKeyUses) })
	jobs.Go(func() { s.Outbox.Run(ctx) })
	jobs.Wait()
}

// repeat runs a job again and again. While it keeps failing, the pauses grow.
func (s *Stack) repeat(ctx context.Context, name string, every time.Duration, job func(context.Context) error) {
	for pause := every; ; {
		if err := job(ctx); err != nil && ctx.Err() == nil {
			s.recorder.Log.ErrorContext(ctx, "background job failed", "job", name, "error", err)
			pause = min(2*pause, 8*every)
		} else {
			pause = every
		}
		if sleep.For(ctx, pause) != nil {
			return
		}
	}
}
