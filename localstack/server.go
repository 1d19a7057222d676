package localstack

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"runtime"
	"slices"
	"strings"
	"time"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/internal/settings"
	"quorate/internal/telemetry"
	"quorate/internal/transport/web"
)

// DefaultAddr is on loopback, so that nothing is exposed by accident.
const DefaultAddr = "127.0.0.1:8080"

// ballastBytes is an allocation that is never touched, and so takes no memory. The collector counts it as live, and lets that much more garbage gather.
// With a heap of a few megabytes it would otherwise run hundreds of times a second; a higher GOGC would multiply a large heap too.
const ballastBytes = 16 << 20

// Options is how to run a server.
type Options struct {
	Addr   string
	Folder Folder
	// DynamoDB names a table to use in place of the folder's database.
	DynamoDB  string
	PublicURL string
	Settings  settings.File
	Logs      io.Writer
	// Ready is called once the server answers.
	Ready func(Started)
}

// Started describes a running server.
type Started struct {
	// URL is where people reach it, and Addr where it listens.
	URL, Addr string
	AdminKey  string
	// SignInLink opens the board as the admin for a day. It is empty if the admin key no longer works.
	SignInLink string
	// NoAdminKey says why the folder has no admin key, and none was made.
	NoAdminKey error
}

// Serve runs a server until ctx ends, then lets the requests under way finish.
func Serve(ctx context.Context, options Options) (err error) {
	if public, err := url.Parse(options.PublicURL); options.PublicURL != "" && (err != nil || public.Host == "" || !strings.HasPrefix(public.Scheme, "http")) {
		return fmt.Errorf("the public URL %q must start with http:// or https://", options.PublicURL)
	}
	if slices.ContainsFunc(options.Settings.Notify, func(r settings.Receiver) bool { return r.Type == settings.EventBridge }) {
		return errors.New("only a stack on AWS has an event bus; remove the receiver of type eventbridge from the settings, or use a webhook")
	}
	if err := options.Folder.Create(); err != nil {
		return err
	}
	unlock, err := options.Folder.lock()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, unlock()) }()
	storage, err := OpenStorage(ctx, options.Folder, options.DynamoDB)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, storage.Close()) }()
	if err := checkNotRestoring(ctx, storage.Table); err != nil {
		return err
	}
	secrets, err := options.Folder.signingKey()
	if err != nil {
		return err
	}

	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", options.Addr)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --addr", err)
	}
	defer listener.Close()

	options.PublicURL = cmp.Or(strings.TrimRight(options.PublicURL, "/"), options.Settings.PublicURL)
	localURL := "http://" + listener.Addr().String()
	recorder := telemetry.New(options.Logs)
	slog.SetDefault(recorder.Log) // DynamoDB's feed logs there.
	stack := New(Config{
		Table: storage.Table, Feed: storage.Feed, MaxLag: storage.MaxLag, Secrets: secrets, Recorder: recorder,
		Settings: options.Settings, PublicURL: options.PublicURL, LocalURL: localURL,
	})
	started, err := stack.firstAccess(ctx, options.Folder, cmp.Or(options.PublicURL, localURL))
	if err != nil {
		return err
	}
	if err := stack.Followup.Upgrade(ctx); err != nil {
		return err
	}
	defer runtime.KeepAlive(make([]byte, ballastBytes))
	started.Addr = listener.Addr().String()
	options.Ready(started)
	return stack.serve(ctx, listener)
}

// firstAccess makes the admin key on the first start. A store whose admin is disabled is served without one,
// since only a running server can enable anyone.
func (s *Stack) firstAccess(ctx context.Context, folder Folder, root string) (Started, error) {
	key, err := folder.adminKey(ctx, s.Directory)
	if refusal.Conflict.Is(err) {
		return Started{URL: root, NoAdminKey: err}, nil
	}
	if err != nil {
		return Started{}, err
	}
	var link api.Link
	admin, err := s.Directory.Identify(ctx, key)
	if err == nil {
		link, err = s.Directory.Link(ctx, admin, root)
	}
	if refusal.Unauthenticated.Is(err) {
		err = nil
	}
	return Started{URL: root, AdminKey: key, SignInLink: link.URL}, err
}

func (s *Stack) serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler: s.Handler, MaxHeaderBytes: 64 << 10, ErrorLog: slog.NewLogLogger(s.recorder.Log.Handler(), slog.LevelWarn),
		ReadHeaderTimeout: web.RequestTime, ReadTimeout: 3 * web.RequestTime, WriteTimeout: 6 * web.RequestTime, IdleTimeout: 2 * time.Minute,
	}
	ctx, stop := context.WithCancel(ctx)
	context.AfterFunc(ctx, s.Waiters.Close)
	stopped := make(chan error)
	go func() {
		s.Run(ctx)
		grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), web.RequestTime)
		defer cancel()
		err := server.Shutdown(grace)
		s.recorder.KeyUsesSaved(grace, s.Directory.SaveKeyUses(grace))
		stopped <- err
	}()

	err := server.Serve(listener)
	if errors.Is(err, http.ErrServerClosed) {
		err = nil
	}
	stop()
	return errors.Join(err, <-stopped)
}
