package cli

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/mattn/go-isatty"
	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/internal/cli/client"
)

// loginTime is how long a person has to sign in.
const loginTime = 10 * time.Minute

func loginCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "login", Short: "Sign in to the server at QUORATE_URL, through your browser", Args: noArguments,
		Long: "Sign in at the server's provider, through a browser on this machine.\n\n" +
			"For 12 hours the other commands then act as you on that server, unless QUORATE_KEY is set.",
	}
	port := cmd.Flags().Uint16("port", 0, "the loopback `port` that the browser comes back to, for ssh -L (default any)")
	noBrowser := cmd.Flags().Bool("no-browser", false, "print the address, and open no browser")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		server, saved, err := savedSignInHere()
		if err != nil {
			return err
		}
		key, err := signIn(cmd.Context(), server, *port, func(address string) {
			notef(cmd, "To sign in, open: %s", address)
			if !*noBrowser && isatty.IsTerminal(os.Stderr.Fd()) {
				go func() { _ = browser.OpenURL(address) }() // The address is on the screen.
			}
		})
		if err != nil {
			return err
		}
		// The sign-in that this one replaces expires by itself if it cannot be ended.
		if earlier, found, _ := saved.read(); found {
			_ = server.As(earlier).SignOut(cmd.Context())
		}
		if err := saved.write(key.Secret); err != nil {
			return err
		}
		if _, set := os.LookupEnv("QUORATE_KEY"); set {
			notef(cmd, "warning: QUORATE_KEY is set, and commands use that until you unset it.")
		}
		return answer(cmd, nil, fmt.Sprintf("Signed in to %s as %s (%s), until %s.", server.URL, key.Subject, key.Role, localTime(key.ExpiresAt)))
	}
	return cmd
}

// signIn has a browser visit the provider, and come back to a port of this machine.
func signIn(ctx context.Context, server client.Client, port uint16, open func(address string)) (api.IssuedKey, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:"+strconv.Itoa(int(port)))
	if err != nil {
		return api.IssuedKey{}, fmt.Errorf("%w; choose another with --port", err)
	}
	defer listener.Close()
	start, err := server.StartSignIn(ctx, api.SignInRequest{Port: listener.Addr().(*net.TCPAddr).Port})
	if err != nil {
		return api.IssuedKey{}, err
	}
	if !strings.HasPrefix(start.URL, "https://") && !strings.HasPrefix(start.URL, "http://") {
		return api.IssuedKey{}, errors.New("the provider's address is not that of a web page; ask an admin to check the settings")
	}

	open(start.URL)
	back, err := awaitBrowser(ctx, listener, start.State)
	switch {
	case err != nil:
		return api.IssuedKey{}, err
	case !back.Has("code"):
		return api.IssuedKey{}, fmt.Errorf("the provider did not sign you in: it answered %.60q", back.Get("error"))
	}
	return server.FinishSignIn(ctx, api.SignInProof{Code: back.Get("code"), State: start.State, Verifier: start.Verifier})
}

// awaitBrowser returns the query of the first request that has the state.
func awaitBrowser(ctx context.Context, listener net.Listener, state string) (url.Values, error) {
	ctx, cancel := context.WithTimeout(ctx, loginTime)
	defer cancel()
	back := make(chan url.Values)
	page := &http.Server{ReadHeaderTimeout: time.Minute, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Query().Get("state") != state {
			http.Error(w, "This is not the sign-in that quorate login waits for.", http.StatusBadRequest)
			return
		}
		const text = "You can close this tab, and go back to your terminal.\n"
		// The answer is whole before the command goes on, and perhaps exits.
		w.Header().Set("Content-Length", strconv.Itoa(len(text)))
		fmt.Fprint(w, text)
		_ = http.NewResponseController(w).Flush() // The code is good even if the tab has gone.
		select {
		case back <- r.URL.Query():
		case <-ctx.Done():
		}
	})}
	go func() { _ = page.Serve(listener) }() // It fails once it is closed.
	defer page.Close()
	select {
	case query := <-back:
		return query, nil
	case <-ctx.Done():
		return nil, fmt.Errorf("no browser came back; run quorate login again: %w", context.Cause(ctx))
	}
}

func logoutCommand() *cobra.Command {
	return &cobra.Command{
		Use: "logout", Short: "End the sign-in that login made", Args: noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			server, saved, err := savedSignInHere()
			if err != nil {
				return err
			}
			key, found, err := saved.read()
			if err != nil {
				return err
			}
			if !found {
				return answer(cmd, nil, fmt.Sprintf("You are not signed in to %s.", server.URL))
			}
			if err := server.As(key).SignOut(cmd.Context()); err != nil && !refusal.Unauthenticated.Is(err) {
				return err
			}
			if err := os.Remove(string(saved)); err != nil {
				return err
			}
			return answer(cmd, nil, fmt.Sprintf("Signed out of %s.", server.URL))
		},
	}
}

func linkCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "link", Short: "Print a link that opens the board as you, for a day at most", Args: noArguments}
	return remote(cmd, func(ctx context.Context, c client.Client, _ []string) error {
		link, err := c.Link(ctx)
		if err != nil {
			return err
		}
		return answer(cmd, link, link.URL)
	})
}
