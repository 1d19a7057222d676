package main

import (
	"bufio"
	"context"
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"quorate/internal/cli/client"
	"quorate/localstack"
	"quorate/test/testenv/oidctest"
)

const fewTasks = 1000

// lab holds what sections share: built programs, and servers with tasks in them.
type lab struct {
	ctx     context.Context
	dir     string
	cleanup []func()
	// unmeasured holds the routes, tools and commands that have no benchmark.
	unmeasured []string

	quorate      func() string
	provider     func() *oidctest.Provider
	small, large func() *site
	stages       func() (small, large stage)
}

func newLab(ctx context.Context) *lab {
	l := &lab{ctx: ctx, dir: must(os.MkdirTemp("", "quorate-bench-"))}
	l.quorate = sync.OnceValue(func() string { return l.build("./cmd/quorate") })
	l.provider = sync.OnceValue(func() *oidctest.Provider { return oidctest.Start(asTest{lab: l}) })
	l.small = sync.OnceValue(func() *site { return l.serveWithSettings(l.signInSettings()).furnish().fill(fewTasks) })
	l.large = sync.OnceValue(func() *site { return l.serveWithSettings(l.signInSettings()).furnish().fill(*manyTasks) })
	l.stages = sync.OnceValues(l.setStages)
	return l
}

func (l *lab) close() {
	for _, undo := range slices.Backward(l.cleanup) {
		undo()
	}
	check(os.RemoveAll(l.dir))
}

func (l *lab) folder() string { return must(os.MkdirTemp(l.dir, "")) }

// build compiles a program as it is released.
func (l *lab) build(pkg string) string {
	program := filepath.Join(l.folder(), filepath.Base(pkg))
	cmd := exec.CommandContext(l.ctx, "go", "build", "-trimpath", "-ldflags=-s -w", "-tags=lambda.norpc", "-o", program, pkg)
	cmd.Env, cmd.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	check(cmd.Run())
	return program
}

// site is a running server.
type site struct {
	ctx    context.Context
	admin  client.Client
	folder string
	pid    int
	stop   func()
}

func (l *lab) serve() *site { return l.serveFrom(l.folder()) }

func (l *lab) serveFrom(folder string) *site { return l.serveWith(l.quorate(), folder) }

// serveOther serves with the binary that this one is measured against.
func (l *lab) serveOther() *site { return l.serveWith(*against, l.folder()) }

func (l *lab) serveWith(program, folder string, flags ...string) *site {
	return l.start(folder, program, append([]string{"serve", "--addr", "127.0.0.1:0", "--data", folder}, flags...)...)
}

// serveWithReceiver serves with one webhook, which takes whatever it is sent.
func (l *lab) serveWithReceiver() *site {
	receiver := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	l.cleanup = append(l.cleanup, receiver.Close)
	return l.serveWithSettings(webhookSettings(receiver.URL))
}

func webhookSettings(url string) string {
	return fmt.Sprintf("notify: [{type: webhook, url: %q, secret: whsec_%s}]", url, base64.StdEncoding.EncodeToString([]byte(secret[:32])))
}

func (l *lab) serveWithSettings(text string) *site {
	folder := l.folder()
	settings := filepath.Join(folder, "settings.yaml")
	check(os.WriteFile(settings, []byte(text), 0o600))
	return l.serveWith(l.quorate(), folder, "--config", settings)
}

// launch starts a process, which runs until stop is called or the lab closes.
func (l *lab) launch(cmd *exec.Cmd) (stop func()) {
	check(cmd.Start())
	stop = sync.OnceFunc(func() {
		_ = cmd.Process.Signal(os.Interrupt) // It may have ended already.
		_ = cmd.Wait()
	})
	l.cleanup = append(l.cleanup, stop)
	return stop
}

var urlPattern = regexp.MustCompile(`http://[0-9.:]+`)

// start runs a server, which must print its URL first. Its log goes to a file, as it would in use.
func (l *lab) start(folder, program string, args ...string) *site {
	cmd := exec.CommandContext(l.ctx, program, args...)
	log := must(os.Create(filepath.Join(folder, "log")))
	defer log.Close()
	cmd.Stderr = log
	output := bufio.NewReader(must(cmd.StdoutPipe()))
	stop := l.launch(cmd)

	url := urlPattern.FindString(must(output.ReadString('\n')))
	key := strings.TrimSpace(string(must(os.ReadFile(localstack.Folder(folder).AdminKeyPath()))))
	return &site{ctx: l.ctx, admin: newClient(url, key), folder: folder, pid: cmd.Process.Pid, stop: stop}
}

func newClient(url, key string) client.Client {
	return client.Client{URL: url, Credential: key, HTTP: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 2 * overloadClients}}}
}
