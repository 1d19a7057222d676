package localstack_test

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/cli/client"
	"quorate/localstack"
)

func TestAFileOfTheDataFolderThatCannotBeOpenedIsNamedOnceAndBlamesNoOtherServer(t *testing.T) {
	for _, name := range []string{"serve.lock", "quorate.db"} {
		t.Run(name, func(t *testing.T) {
			folder := t.TempDir()
			require.NoError(t, os.Mkdir(filepath.Join(folder, name), 0o700))
			err := localstack.Serve(t.Context(), localstack.Options{Addr: "127.0.0.1:0", Folder: localstack.Folder(folder), Logs: io.Discard})
			require.Error(t, err)
			assert.Equal(t, 1, strings.Count(err.Error(), name), err)
			assert.NotContains(t, err.Error(), "another server")
		})
	}
}

// A restored folder has no admin.key either.
func TestAStoreWhoseAdminIsDisabledIsServedWithNoAdminKey(t *testing.T) {
	folder := localstack.Folder(t.TempDir())
	serve := func(use func(localstack.Started)) {
		running, stop := context.WithCancel(t.Context())
		defer stop()
		require.NoError(t, localstack.Serve(running, localstack.Options{Addr: "127.0.0.1:0", Folder: folder, Logs: io.Discard, Ready: func(s localstack.Started) {
			go func() { defer stop(); use(s) }()
		}}))
	}
	var boss api.IssuedKey
	serve(func(s localstack.Started) {
		var err error
		boss, err = client.Client{URL: s.URL, Credential: s.AdminKey}.CreateKey(t.Context(), api.NewKey{Role: api.AdminRole, Subject: "boss"})
		assert.NoError(t, err)
		_, err = client.Client{URL: s.URL, Credential: boss.Secret}.PutPerson(t.Context(), "admin", api.PersonEdit{Disabled: new(true)})
		assert.NoError(t, err)
	})
	require.NoError(t, os.Remove(folder.AdminKeyPath()))

	serve(func(s localstack.Started) {
		assert.ErrorContains(t, s.NoAdminKey, "disabled")
		_, err := client.Client{URL: s.URL, Credential: boss.Secret}.PutPerson(t.Context(), "admin", api.PersonEdit{Disabled: new(false)})
		assert.NoError(t, err)
	})
	assert.NoFileExists(t, folder.AdminKeyPath())
}
