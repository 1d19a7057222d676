package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/netip"
	"net/url"
	"os"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/internal/cli/client"
	"quorate/internal/cli/worker"
	"quorate/localstack"
)

const defaultURL = "http://" + localstack.DefaultAddr

// errAdminInsideTurn refuses the powers that come with the data folder, with which an agent could approve its own work.
var errAdminInsideTurn = errors.New("a command under `quorate work` never acts as the admin")

// remote makes cmd a client of the server.
func remote(cmd *cobra.Command, run func(ctx context.Context, c client.Client, args []string) error) *cobra.Command {
	jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return connected(func(c client.Client) error { return run(cmd.Context(), c, args) })
	}
	return cmd
}

// connected calls use with the client that the environment describes.
func connected(use func(client.Client) error) error {
	server, err := serverURL()
	if err != nil {
		return err
	}
	credential, source, err := findCredential(server)
	if err != nil {
		return err
	}
	c, err := newClient(server, credential, source)
	if err != nil {
		return err
	}
	if err = use(c); refusal.Unauthenticated.Is(err) {
		return fmt.Errorf("%s refused the credential in %s: %w", c.URL, source, err)
	}
	return err
}

func serverURL() (*url.URL, error) {
	text := cmp.Or(setting("QUORATE_URL"), defaultURL)
	server, err := url.Parse(strings.TrimSuffix(strings.TrimRight(text, "/"), api.Prefix))
	if err != nil || server.Host == "" || server.Scheme != "http" && server.Scheme != "https" || server.User != nil || strings.ContainsAny(text, "?#") {
		return nil, fmt.Errorf("QUORATE_URL must be the root of a server, such as %s", defaultURL)
	}
	return server, nil
}

func newClient(server *url.URL, credential, source string) (client.Client, error) {
	if credential == "" || strings.ContainsFunc(credential, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }) {
		return client.Client{}, fmt.Errorf("%s must hold one key, and nothing else", source)
	}
	return client.Client{URL: server.String(), Credential: credential}, nil
}

// findCredential prefers a run's token to the admin key, so that a worker's command acts as its agent and never as the admin.
func findCredential(server *url.URL) (credential, source string, err error) {
	for _, name := range []string{"QUORATE_KEY", "QUORATE_TOKEN"} {
		// One that is set and empty is a failed lookup, and no request for the admin's powers.
		if _, set := os.LookupEnv(name); set {
			return setting(name), name, nil
		}
	}
	if worker.InsideTurn() {
		return "", "", fmt.Errorf("QUORATE_TOKEN is not set, and %w; pass on the token that the worker gave", errAdminInsideTurn)
	}
	// A sign-in that has ended is still used, and refused, so that a person never becomes the admin unawares.
	if saved, err := savedSignInFor(server); err == nil {
		if key, found, err := saved.read(); found || err != nil {
			return key, "your sign-in (quorate login renews it, and quorate logout forgets it)", err
		}
	}
	if !isLoopback(server.Hostname()) {
		return "", "", fmt.Errorf("set QUORATE_KEY to a key for %s, or run quorate login; the local admin key is never sent to another machine", server)
	}
	path := dataFolder().AdminKeyPath()
	key, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", "", fmt.Errorf("there is no key: QUORATE_KEY is not set, and %s does not exist.\n"+
			"Start `quorate serve` in this folder, or set QUORATE_DATA to your server's data folder, or set QUORATE_KEY", path)
	}
	return strings.TrimSpace(string(key)), path, err
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && address.IsLoopback()
}

func setting(name string) string { return strings.TrimSpace(os.Getenv(name)) }

func dataFolder() localstack.Folder {
	return cmp.Or(localstack.Folder(os.Getenv("QUORATE_DATA")), localstack.DefaultFolder)
}

// storageFlags adds the flags that say where the data is.
func storageFlags(cmd *cobra.Command, folder *localstack.Folder, dynamoTable *string) {
	cmd.Flags().StringVar((*string)(folder), "data", string(dataFolder()), "the data `folder` ($QUORATE_DATA)")
	cmd.Flags().StringVar(dynamoTable, "dynamodb", "", "use this DynamoDB `table` in place of the embedded database")
}
