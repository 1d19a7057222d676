package access_test

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/base/refusal"
	"quorate/internal/storage/table"
	"quorate/test/binary"
	"quorate/test/harness"
)

// secretPart is what follows a key's id or a token's claims.
func secretPart(credential string) string {
	if strings.HasPrefix(credential, "qk_") {
		return credential[strings.LastIndex(credential, "_")+1:]
	}
	return credential[strings.LastIndex(credential, ".")+1:]
}

func (o *office) requireNoSecretIn(text, where string) {
	o.t.Helper()
	for _, credential := range o.secrets {
		secret := secretPart(credential)
		require.False(o.t, secret != "" && strings.Contains(text, secret), "%s holds %s", where, credential)
	}
}

func TestAFailingRequestLogsItsCauseAndNoSecret(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	o.Table.Fail(harness.Anything, table.ErrInvalid)
	for _, row := range rows {
		answer := o.refuses(http.StatusInternalServerError, row, o.live[row.allowed[0]], nil, "a broken table")
		assert.NotContains(t, answer.Body, table.ErrInvalid.Error())
	}
	assert.Len(t, o.Logs.Records("request failed"), len(rows))
	o.requireNoSecretIn(o.Logs.String(), "the log")
}

func TestTheServerNeitherPrintsNorStoresASecret(t *testing.T) {
	t.Parallel()
	server := binary.Shell{}.Serve(t)
	w := harness.NewWorld(t, server.Admin)
	w.Agents("ada", "bob")
	task := w.Create(harness.At("review"), harness.Reviewers("ada", "bob")).ID
	worker := w.Worker("ada")
	turn := worker.Claim(task)
	turn.Vote("approved", "Fine.")
	harness.Refused(t, refusal.NotFound, w.API.RevokeKey(t.Context(), worker.API.Credential))
	listed := w.Send(http.MethodGet, "/keys", nil).Body
	printed := server.Stop()
	require.Contains(t, printed.Stderr, task, "the log should have the verdict")

	places := map[string]string{"the output": printed.Stdout, "the log": printed.Stderr, "the list of keys": listed}
	for _, path := range harness.Must(filepath.Glob(server.Folder.DatabasePath() + "*"))(t) {
		places[path] = string(harness.Must(os.ReadFile(path))(t))
	}
	signingKey := strings.TrimSpace(string(harness.Must(os.ReadFile(filepath.Join(string(server.Folder), "signing.key")))(t)))
	for where, text := range places {
		for _, credential := range []string{server.Admin.Credential, worker.API.Credential, turn.API.Credential, signingKey} {
			assert.False(t, strings.Contains(text, secretPart(credential)), "%s holds %s", where, credential)
		}
	}
	assert.NotContains(t, printed.Stdout+printed.Stderr, "#key=", "only a terminal is shown the link")

	for _, file := range harness.Must(os.ReadDir(string(server.Folder)))(t) {
		assert.Zero(t, harness.Must(file.Info())(t).Mode().Perm()&0o077, "others can read %s", file.Name())
	}
}
