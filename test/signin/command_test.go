package signin_test

import (
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/base/refusal"
	"quorate/test/binary"
	"quorate/test/harness"
	"quorate/test/testenv/oidctest"
)

func TestLoginMakesTheCommandsActAsThePersonUntilLogout(t *testing.T) {
	t.Parallel()
	provider, home := oidctest.Start(t), t.TempDir()
	config := filepath.Join(t.TempDir(), "settings.yaml")
	require.NoError(t, os.WriteFile(config, settingsFor(provider), 0o600))
	server := binary.Shell{}.Serve(t, "--config", config)
	shell := binary.Shell{}.With("HOME="+home, "XDG_CONFIG_HOME="+home, "QUORATE_URL="+server.URL, "QUORATE_DATA="+string(server.Folder))
	browse := func(address string) int {
		answer, err := http.Get(address)
		require.NoError(t, err)
		require.NoError(t, answer.Body.Close())
		return answer.StatusCode
	}
	login := func(account oidctest.Account) binary.Result {
		command := shell.Start(t, "login")
		command.Await("state=")
		wayBack := provider.Visit(t, regexp.MustCompile(`http\S+`).FindString(command.Stderr.String()), account)
		assert.Equal(t, http.StatusBadRequest, browse(strings.Replace(wayBack, "state=", "state=another", 1)))
		assert.Equal(t, http.StatusOK, browse(wayBack))
		return command.Wait()
	}
	linked := func() string { return strings.TrimPrefix(strings.TrimSpace(shell.OK(t, "link")), server.URL+"/#key=") }
	subjectOf := func(link string) string { return harness.Must(server.Admin.As(link).Me(t.Context()))(t).Subject }

	refused := login(oidctest.User("1", "mira"))
	assert.Equal(t, 1, refused.Code)
	assert.Contains(t, refused.Stderr, "no role")
	assert.Equal(t, "admin", subjectOf(linked()))

	signedIn := login(engineer("1", "mira"))
	assert.Contains(t, signedIn.Stdout, "as mira (user), until ")
	assert.NotContains(t, signedIn.Stdout+signedIn.Stderr, "qk_")
	link := linked()
	assert.Equal(t, "mira", subjectOf(link))
	assert.Regexp(t, `user \(sign-in\) +mira( +[\d-]+ [\d:]+){3}`, server.As(server.Admin.Credential).OK(t, "keys", "list"))
	elsewhere := shell.With("QUORATE_URL=" + server.URL + "/another-stage").With("QUORATE_DATA=" + t.TempDir())
	assert.Contains(t, elsewhere.Run(t, "link").Stderr, "there is no key")

	assert.Contains(t, shell.OK(t, "logout"), "Signed out")
	_, err := server.Admin.As(link).Me(t.Context())
	harness.Refused(t, refusal.Unauthenticated, err)
	assert.Contains(t, shell.OK(t, "logout"), "not signed in")

	login(engineer("1", "mira"))
	server.As(server.Admin.Credential).OK(t, "person", "disable", "mira")
	assert.Contains(t, shell.Run(t, "link").Stderr, "quorate login renews it", "an ended sign-in does not fall back on the admin key")
}

func TestServeShowsItsLinkToATerminal(t *testing.T) {
	t.Parallel()
	binary.Shell{Terminal: true}.Script(t, "exec quorate serve --addr 127.0.0.1:0 >&2").Await("/#key=")
}

func TestTheCommandLineMakesAKeyThatExpires(t *testing.T) {
	t.Parallel()
	server := binary.Shell{}.Serve(t)
	admin := server.As(server.Admin.Credential)
	create := strings.Fields("keys create --remote --role user --subject guest --expires")
	assert.Equal(t, 2, admin.Run(t, append(create, "soon")...).Code)
	admin.OK(t, append(create, "90d")...)
	assert.Regexp(t, `guest( +[\d-]+ [\d:]+){2} +-\s`, admin.OK(t, "keys", "list"))
}
