//go:build integration && unix

// Package giteatest runs a real Gitea on loopback, one for all of a package's tests, and acts on it as its users would.
package giteatest

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"quorate/test/testenv"
)

const (
	// Password is every user's.
	Password = "not-a-secret-1"

	startTimeout = 3 * time.Minute
	// nobody is the user that Gitea runs as if the tests run as root, which it refuses to be.
	nobody = 65534
)

// supervise ends Gitea and removes its folder when its own input closes, as it does however the test binary ends.
const supervise = `exec >log 2>&1
"$0" migrate && "$0" admin user create --admin --username root --email root@example.com --password "$1" || exit
"$0" web & read -r _; kill -9 $!; wait; rm -rf "$PWD"`

const settings = `RUN_MODE = prod
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = %[1]d
ROOT_URL = http://127.0.0.1:%[1]d/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 30000
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[webhook]
ALLOWED_HOST_LIST = loopback
[queue]
TYPE = channel
BATCH_LENGTH = 1
[indexer]
ISSUE_INDEXER_TYPE = db
[actions]
ENABLED = false
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Warn
`

// Server is a running Gitea. Tests share it, so each makes users and repositories of its own.
type Server struct {
	// URL has no slash at its end.
	URL   string
	Admin User
	// lifeline is the supervisor's input. It is held here so that the garbage collector does not close it.
	lifeline io.Closer
}

// Shared is Start for a program that is no test.
var Shared = sync.OnceValues(start)

// Start returns the package's Gitea, which starts on first use.
func Start(tb testing.TB) *Server {
	tb.Helper()
	server, err := Shared()
	require.NoError(tb, err)
	return server
}

func start() (*Server, error) {
	gitea, err := testenv.FindTool("gitea")
	if err != nil {
		return nil, err
	}
	if gitea, err = filepath.EvalSymlinks(gitea); err != nil {
		return nil, err
	}
	folder, port, err := prepare()
	if err != nil {
		return nil, err
	}
	supervisor := exec.Command("sh", "-c", supervise, gitea, Password)
	supervisor.Dir = folder
	supervisor.Env = []string{"HOME=" + folder, "GITEA_WORK_DIR=" + folder, "GITEA_CUSTOM=" + folder, "USER=gitea", "PATH=" + filepath.Dir(gitea) + ":/usr/bin:/bin"}
	if os.Getuid() == 0 {
		supervisor.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	server := &Server{URL: fmt.Sprintf("http://127.0.0.1:%d", port)}
	server.Admin = User{Login: "root", server: server}
	if server.lifeline, err = supervisor.StdinPipe(); err != nil {
		return nil, err
	}
	if err := supervisor.Start(); err != nil {
		return nil, err
	}
	ended := make(chan error, 1)
	go func() { ended <- supervisor.Wait() }()

	for deadline := time.Now().Add(startTimeout); len(ended) == 0 && time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
		if answer, err := http.Get(server.URL + "/api/v1/version"); err == nil {
			return server, answer.Body.Close()
		}
	}
	said, _ := os.ReadFile(filepath.Join(folder, "log"))
	_ = server.lifeline.Close()
	return nil, fmt.Errorf("%s did not start:\n%s", gitea, said)
}

// prepare makes Gitea's folder, with settings that name a free port.
func prepare() (folder string, port int, err error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", 0, err
	}
	defer listener.Close()
	port = listener.Addr().(*net.TCPAddr).Port
	if folder, err = os.MkdirTemp("", "gitea"); err != nil {
		return "", 0, err
	}
	conf := filepath.Join(folder, "conf")
	file := filepath.Join(conf, "app.ini")
	if err := os.Mkdir(conf, 0o700); err != nil {
		return "", 0, err
	}
	err = os.WriteFile(file, fmt.Appendf(nil, settings, port), 0o600)
	for _, path := range []string{folder, conf, file} {
		if err == nil && os.Getuid() == 0 {
			err = os.Chown(path, nobody, nobody)
		}
	}
	return folder, port, err
}
