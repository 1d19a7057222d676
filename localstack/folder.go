package localstack

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"quorate/internal/api"
	"quorate/internal/identity"
)

// DefaultFolder is where the data lives unless the user says otherwise.
const DefaultFolder Folder = ".quorate"

// Folder is a data folder: the database, the signing key and the first admin key.
type Folder string

func (f Folder) file(name string) string { return filepath.Join(string(f), name) }

// DatabasePath returns where SQLite's file is.
func (f Folder) DatabasePath() string { return f.file("quorate.db") }

// AdminKeyPath returns where the first admin key is written.
func (f Folder) AdminKeyPath() string { return f.file("admin.key") }

// Create makes the folder, private to its owner, if there is none.
func (f Folder) Create() error {
	if _, err := os.Stat(string(f)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.MkdirAll(string(f), 0o700); err != nil {
		return err
	}
	// The folder may well be inside a checkout, and it holds secrets.
	return os.WriteFile(f.file(".gitignore"), []byte("*\n"), 0o600)
}

// lock keeps a second server out. The system lets go of it if this process dies.
func (f Folder) lock() (unlock func() error, err error) {
	lock := flock.New(f.file("serve.lock"))
	switch locked, err := lock.TryLock(); {
	case err != nil:
		return nil, err
	case !locked:
		return nil, fmt.Errorf("another server is using the data folder %s; stop it, or choose another with --data", f)
	}
	return lock.Unlock, nil
}

func (f Folder) signingKey() (identity.Secrets, error) {
	secret, err := readOrCreate(f.file("signing.key"), func() (string, error) { return rand.Text() + rand.Text(), nil })
	return identity.FixedSecret([]byte(secret)), err
}

func (f Folder) adminKey(ctx context.Context, directory *identity.Directory) (string, error) {
	return readOrCreate(f.AdminKeyPath(), func() (string, error) {
		key, err := directory.CreateKey(ctx, identity.Operator(), api.NewKey{Role: api.AdminRole, Subject: "admin"})
		return key.Secret, err
	})
}

// readOrCreate returns the secret in a file. A new file appears whole or not at all.
func readOrCreate(path string, create func() (string, error)) (string, error) {
	if stored, err := os.ReadFile(path); !errors.Is(err, fs.ErrNotExist) {
		return strings.TrimSpace(string(stored)), err
	}
	secret, err := create()
	if err != nil {
		return "", err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), "draft-*")
	if err != nil {
		return "", err
	}
	_, err = draft.WriteString(secret + "\n")
	if err = errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return "", errors.Join(err, os.Remove(draft.Name()))
	}
	return secret, os.Rename(draft.Name(), path)
}
