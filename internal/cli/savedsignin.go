package cli

import (
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"quorate/internal/cli/client"
	"quorate/internal/cli/worker"
)

// savedSignIn is the file that holds the key of a sign-in. Each server has its own, so a key is never sent to another.
type savedSignIn string

func savedSignInFor(server *url.URL) (savedSignIn, error) {
	folder, err := os.UserConfigDir()
	return savedSignIn(filepath.Join(folder, "quorate", "sign-ins", url.QueryEscape(server.String()))), err
}

// savedSignInHere returns the server that the environment names, with no credential, and its file.
func savedSignInHere() (client.Client, savedSignIn, error) {
	if worker.InsideTurn() {
		return client.Client{}, "", errors.New("a command under `quorate work` never acts as a person")
	}
	server, err := serverURL()
	if err != nil {
		return client.Client{}, "", err
	}
	saved, err := savedSignInFor(server)
	return client.Client{URL: server.String()}, saved, err
}

func (s savedSignIn) read() (key string, found bool, err error) {
	text, err := os.ReadFile(string(s))
	if errors.Is(err, fs.ErrNotExist) {
		return "", false, nil
	}
	return strings.TrimSpace(string(text)), err == nil, err
}

func (s savedSignIn) write(key string) error {
	if err := os.MkdirAll(filepath.Dir(string(s)), 0o700); err != nil {
		return err
	}
	return os.WriteFile(string(s), []byte(key+"\n"), 0o600)
}
