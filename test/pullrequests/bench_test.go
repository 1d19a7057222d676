//go:build integration

package pullrequests

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"quorate/test/harness"
)

// BenchmarkFromAHintToTheStatus prints a row of the table that make bench shows.
func BenchmarkFromAHintToTheStatus(b *testing.B) {
	s := openShop(b)
	p := s.open(s.ada, "Add a basket", "basket.go")
	opening := len(s.callsDuring(p.hint))
	s.sweep()
	s.sweep()
	idle := len(s.callsDuring(s.sweep))
	p.release()
	s.sweep()
	s.sweep()
	released := len(s.callsDuring(s.sweep)) - idle

	// The comment is written once the status has been answered, so its request marks the end.
	posted := make(chan time.Time, 1)
	s.interceptWith(func(_ http.ResponseWriter, r *http.Request) bool {
		if r.Method == http.MethodPatch && strings.Contains(r.URL.Path, "/comments/") {
			posted <- time.Now()
		}
		return false
	})
	s.Server.RunBackground(b)
	var times []time.Duration
	for b.Loop() {
		p.push(s.ada, fmt.Sprint("file", len(times)))
		start := time.Now()
		require.Equal(b, http.StatusAccepted, s.sendHook("/hooks/git", "pull_request", secret, p.hintBody()))
		select {
		case at := <-posted:
			times = append(times, at.Sub(start).Round(time.Millisecond))
		case <-time.After(harness.Patience):
			b.Fatal("no status came")
		}
		p.requireStatus("pending", "Waiting")
	}
	slices.Sort(times)
	fmt.Printf("\n| Gitea on loopback | %s | %s | %d | %d | %d |\n", times[len(times)/2], times[len(times)-1], opening, idle, released)
}
