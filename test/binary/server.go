package binary

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"quorate/internal/cli/client"
	"quorate/localstack"
)

var listening = regexp.MustCompile(`listening on (http://(\S+))\n`)

// Server is a `quorate serve` process, on a folder of its own and a free loopback port.
type Server struct {
	*Process
	URL    string
	Folder localstack.Folder
	// Admin holds the key in admin.key.
	Admin client.Client

	addr  string
	shell Shell
	flags []string
}

// Serve starts a server, with any further flags, and waits until it listens.
func (s Shell) Serve(t testing.TB, flags ...string) *Server {
	t.Helper()
	server := &Server{Folder: localstack.Folder(filepath.Join(t.TempDir(), "data")), addr: "127.0.0.1:0", shell: s, flags: flags}
	server.start(t)
	return server
}

// Restart starts the server again on the same folder and port. Call Stop or Kill first.
func (s *Server) Restart() {
	s.t.Helper()
	s.start(s.t)
}

func (s *Server) start(t testing.TB) {
	t.Helper()
	s.Process = s.shell.Start(t, append([]string{"serve", "--addr", s.addr, "--data", string(s.Folder)}, s.flags...)...)
	s.Await("Admin key: ")
	key, err := os.ReadFile(s.Folder.AdminKeyPath())
	require.NoError(t, err)
	address := listening.FindStringSubmatch(s.Stdout.String())
	if s.URL == "" { // Other goroutines may be using these during a restart.
		s.URL, s.addr = address[1], address[2]
		s.Admin = client.Client{URL: s.URL, Credential: strings.TrimSpace(string(key))}
	}
}

// As returns a shell whose commands reach this server with the key.
func (s *Server) As(key string) Shell {
	return Shell{Env: []string{"QUORATE_URL=" + s.URL, "QUORATE_KEY=" + key}}
}
