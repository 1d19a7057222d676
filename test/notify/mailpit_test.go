//go:build integration

package notify_test

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"quorate/test/harness"
	"quorate/test/testenv"
)

// superviseMailpit ends mailpit when its own input closes, as it does however the test binary ends.
const superviseMailpit = `"$0" "$@" >/dev/null 2>&1 & read -r _; kill $!`

// mailpit is one real mail server for all the tests. It takes only the login quorate:sesame, and refuses anyone called gone.
type mailpit struct {
	smtp, api string
	// lifeline is held so that the garbage collector does not close it.
	lifeline io.Closer
}

var sharedMailpit = sync.OnceValues(func() (*mailpit, error) { return startMailpit("--smtp-auth-allow-insecure") })

func startMailpit(flags ...string) (*mailpit, error) {
	program, err := testenv.FindTool("mailpit")
	smtp, smtpErr := freeAddress()
	api, apiErr := freeAddress()
	if err := errors.Join(err, smtpErr, apiErr); err != nil {
		return nil, err
	}
	supervisor := exec.Command("sh", "-c", superviseMailpit, program, "--smtp", smtp, "--listen", api, "--disable-version-check",
		"--smtp-disable-rdns", "--smtp-allowed-recipients", "^[^g]")
	supervisor.Args = append(supervisor.Args, flags...)
	supervisor.Env = []string{"MP_SMTP_AUTH=quorate:sesame"}
	lifeline, err := supervisor.StdinPipe()
	return &mailpit{smtp, "http://" + api + "/api/v1/", lifeline}, errors.Join(err, supervisor.Start())
}

func freeAddress() (string, error) {
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}

// mailbox is the mail of one test, which has a domain to itself.
type mailbox struct {
	*mailpit
	t      *testing.T
	domain string
	seen   map[string]bool
}

func newMailbox(t *testing.T) *mailbox { return harness.Must(sharedMailpit())(t).newMailbox(t) }

func (server *mailpit) newMailbox(t *testing.T) *mailbox {
	for _, address := range []string{server.smtp, strings.Split(server.api, "/")[2]} {
		harness.Await(t, "mailpit listens", func() bool {
			connection, err := net.Dial("tcp", address)
			return err == nil && connection.Close() == nil
		})
	}
	return &mailbox{server, t, strings.ToLower(rand.Text()) + ".example.com", map[string]bool{}}
}

func (m *mailbox) settings(password string) string {
	return fmt.Sprintf(`{type: email, smtp: "smtp://%s", username: quorate, password: %s, from: "Quorate <quorate@%s>"}`, m.smtp, password, m.domain)
}

type letter struct {
	ID, Subject, Text, HTML string
	To, Bcc                 []struct{ Address string }
}

// take returns the mail that has come since it was last called.
func (m *mailbox) take() (letters []letter) {
	var found struct{ Messages []letter }
	m.get("search?limit=500&query=from:"+m.domain, &found)
	for _, l := range found.Messages {
		if !m.seen[l.ID] {
			m.get("message/"+l.ID, &l)
			m.seen[l.ID], letters = true, append(letters, l)
		}
	}
	return letters
}

func (m *mailbox) get(path string, into any) {
	response, err := http.Get(m.api + path)
	require.NoError(m.t, err)
	defer response.Body.Close()
	require.NoError(m.t, json.NewDecoder(response.Body).Decode(into))
}
