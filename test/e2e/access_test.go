package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/test/binary"
)

func TestServeKeepsItsAdminKeyPrivateAndItsFolderToItself(t *testing.T) {
	p := newProject(t)
	info, err := os.Stat(p.server.Folder.AdminKeyPath())
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), info.Mode().Perm())
	assertFails(t, p.run("serve --addr 127.0.0.1:0 --data", string(p.server.Folder)), 1, "another server is using")
	assertFails(t, p.run("serve --addr", strings.TrimPrefix(p.server.URL, "http://")), 1, "choose another address")

	stopped := p.server.Stop()
	assert.Zero(t, stopped.Code)
	assert.NotContains(t, stopped.Stdout+stopped.Stderr, p.server.Admin.Credential)
	assertFails(t, p.run("task list"), 1, "Start a server with `quorate serve`")
	assertFails(t, p.run("task wait t --timeout 1s"), 4, "no answer from")
}

func TestTheAdminKeyIsOnlyALastResort(t *testing.T) {
	p := newProject(t, "reviewer")
	p.ok("task create Title --id t --step review --reviewer reviewer")
	elsewhere := binary.Shell{Env: []string{"QUORATE_URL=" + p.server.URL}}
	assertFails(t, elsewhere.Run(t, "keys", "list"), 1, "there is no key")

	beside := elsewhere.With("QUORATE_DATA=" + string(p.server.Folder))
	assert.Regexp(t, `admin +admin`, beside.OK(t, "keys", "list"))
	assertFails(t, beside.With("QUORATE_KEY=").Run(t, "keys", "list"), 1, "QUORATE_KEY must hold one key")
	assertFails(t, beside.With("QUORATE_KEY=qk_1_wrong").Run(t, "keys", "list"), 1, "refused the credential in QUORATE_KEY")

	inATurn := beside.With("QUORATE_TOKEN=" + strings.TrimSpace(p.ok("task token t --agent reviewer")))
	assert.Contains(t, inATurn.OK(t, "task", "show", "t"), "Waiting for reviewer")
	assert.Contains(t, inATurn.OK(t, "task", "approve", "t", "-m", "Fine."), "approved by reviewer")
}

func TestKeysAreMadeInTheStoreAndRevokedOverREST(t *testing.T) {
	p := newProject(t)
	made := p.run("keys create --role viewer --subject ada --json --data", string(p.server.Folder))
	assert.Empty(t, made.Stderr)
	key := decode[api.IssuedKey](t, made.Stdout)
	p.with(key.Secret).OK(t, "task", "list")
	listed := p.ok("keys list")
	assert.Regexp(t, key.ID+` +viewer +ada`, listed)
	assert.NotContains(t, listed, key.Secret)

	p.ok("keys revoke", key.ID)
	assertFails(t, p.with(key.Secret).Run(t, "task", "list"), 1, "revoked")
	assertFails(t, p.run("keys revoke", key.ID), 1, "no key with that id")
	assertFails(t, p.run("keys create --role root --subject ada --remote"), 1, "role must be")

	mistyped := p.run("keys create --role user --subject ada --data tpyo")
	assert.Zero(t, mistyped.Code)
	assert.Contains(t, mistyped.Stderr, string(filepath.Separator)+"tpyo held no data")
}

func TestAgentsAreAddedWithAKeyAndRemovedWithIt(t *testing.T) {
	p := newProject(t)
	key := strings.TrimSpace(p.ok("agent add sec --name Security --cast-as reviewer --cast-as approver"))
	me, err := p.server.Admin.As(key).Me(t.Context())
	require.NoError(t, err)
	assert.Equal(t, "sec", me.Subject)
	assert.NotContains(t, p.ok("agent add keyless --no-key --json"), "qk_")
	assert.NotContains(t, p.ok("keys list"), "keyless")
	assert.Regexp(t, `sec +reviewer, approver +Security`, p.ok("agent list"))
	assertFails(t, p.run("agent add sec"), 1, "exists")

	p.ok("agent remove sec")
	assert.Len(t, decode[api.AgentList](t, p.ok("agent list --json")).Agents, 1)
	assertFails(t, p.with(key).Run(t, "work", "true"), 1, "revoked")
}

func TestMistakesInUsageExitWithAHint(t *testing.T) {
	t.Parallel()
	for line, hint := range map[string]string{
		"tsak":                        "Did you mean this?\n\ttask",
		"task":                        "needs a subcommand",
		"task shw t --json":           `did you mean "show"?`,
		"task show":                   "ID is missing",
		"task show ..":                "cannot be used as an id",
		"task create two words":       "put quotes around",
		"task request-changes t":      `"comment" not set`,
		"task seat t --role reviewer": "[agent user]",
		"task wait t --timeout 5":     `a duration like "30s"`,
		"task edit t":                 "[title description description-file label remove-label]",
		"task cancel t":               `"reason" not set`,
		"task wait t --revision=":     "it is empty",
		"task wait t --revision A --any-revision": "[revision any-revision]",
		"group set backend":                       "PERSON is missing",
		"person set ada --login ada":              "NAME=LOGIN",
		"work --once":                             "COMMAND is missing",
		"work --lease 10ms -- true":               "--lease must be from 1s",
		"keys create --role admin":                `"subject" not set`,
		"workflow check a.yaml --forced":          "unknown flag",
	} {
		result := binary.Shell{}.Run(t, strings.Fields(line)...)
		assertFails(t, result, 2, hint)
		assert.Contains(t, result.Stderr, "--help")
		assert.Empty(t, result.Stdout)
	}
}
