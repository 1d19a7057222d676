package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// timeWebhooks times from the sending of a verdict to the arrival of its webhook, which is longer than from its commit.
func timeWebhooks(l *lab) {
	arrived := make(chan struct{}, 1)
	receivers := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/sound" {
			arrived <- struct{}{}
			return
		}
		_, _ = io.Copy(io.Discard, r.Body) // Only then does the server notice that the sender has gone.
		<-r.Context().Done()
	}))
	defer receivers.Close()
	receiver := func(name, events string) string {
		return fmt.Sprintf(`{type: webhook, name: %s, url: "%s/%[1]s", secret: whsec_%[3]s%[4]s}`, name, receivers.URL, strings.Repeat("abcd", 8), events)
	}
	sound := receiver("sound", ", events: [task_decision_recorded]")

	printHeader("From sending a verdict to its webhook", "Median", "p99")
	for _, c := range []struct{ name, notify string }{
		{"One receiver", sound},
		{"Beside one that takes every event, and hangs", sound + ", " + receiver("hung", "")},
	} {
		folder := l.folder()
		file := filepath.Join(folder, "settings.yaml")
		check(os.WriteFile(file, []byte("notify: ["+c.notify+"]"), 0o600))
		s := l.start(folder, l.quorate(), "serve", "--addr", "127.0.0.1:0", "--data", folder, "--config", file).furnish()
		t := burst(1, 300, func(int) func() {
			request := verdict(s.subject(unanimous, shape{seats: 3}))
			return func() {
				request.send()
				select {
				case <-arrived:
				case <-time.After(time.Minute):
					panic("no webhook came")
				}
			}
		})
		s.stop()
		printRow(c.name, ms(t.median()), ms(t.quantile(0.99)))
	}
}
