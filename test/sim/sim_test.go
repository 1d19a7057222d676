package sim

import (
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
)

const (
	operationsPerSeed = 500
	quickSeeds        = 100
)

var (
	firstSeed = flag.Uint64("seed", 1, "the first seed to run")
	seeds     = flag.Uint64("seeds", quickSeeds, "how many seeds to run, of 500 operations each")
	only      = flag.String("only", "", "pass over the seeds that break any guarantee but this one")
	story     = flag.Bool("story", false, "print all that happens; use it with -seeds=1")
)

// mustHappen lists what the seeds must bring about. A workload that stopped reaching one would go on passing, and prove less.
var mustHappen = []string{
	// Faults.
	"stall", "crash", "throttle", "conflict", "lost race", "clock skew", "lost commit", "lost answer", "late commit",
	"half-visible commit", "partial writes", "stale inbox", "late record", "repeated record", "reordered records", "stream record failed",
	// Verdicts and moves.
	"vote", "gate opened by vote", "gate opened by remove seat", "gate opened by a follow-up",
	"task_moved turn", "task_moved manual", "unsettled gate", "task_stuck session_unresolvable",
	"verdict that lost its seat", "verdict overtaken by a move", "verdict on an earlier round of the same step",
	// Submissions and outcomes.
	"task_edited", "task_moved submission", "task_moved override", "hand off", "read context",
	"task_ended released", "task_ended overridden", "task_ended rejected", "task_ended cancelled",
	// Authors, access and groups.
	"revoke key", "task_decision_set_aside requested", "task_decision_set_aside agent_instance_deleted",
	"task_decision_set_aside person_disabled", "verdict of a group's member", "task_escalated", "task_reminded", "delete group",
	// Sessions.
	"session_ended person_disabled", "session_ended task_cancelled",
	"session_ended participant_removed", "session_ended participant_seat_claimed", "session_ended task_reassigned",
	"session_ended agent_instance_deleted", "session termination suppressed: a capacity is retained", unreadTask,
	// Runs.
	"heartbeat", "run_queued lease_expired", "run_queued given_back", "run_paused timeout", "run_queued retry", "run_failed",
	// The rest of a task's life.
	"task_admitted", "task_migrated", "task_deleted", "task_participant_added auto",
	"task_needs_attention round_limit", "task_needs_attention overdue", "task_needs_attention no_runner", "task_needs_attention unknown_participant",
	"task_needs_attention author_seated", "task_needs_attention objection", "task_needs_attention needs_move", "task_needs_attention unclaimed",
}

func TestNoSeedBreaksAGuarantee(t *testing.T) {
	var log io.Writer
	if *story {
		log = os.Stdout
	}
	t.Logf("seeds %d to %d", *firstSeed, *firstSeed+*seeds-1)
	var (
		mu     sync.Mutex
		counts = map[string]int{}
	)
	group, failed := errgroup.WithContext(t.Context())
	group.SetLimit(runtime.GOMAXPROCS(0))
	for seed := *firstSeed; seed < *firstSeed+*seeds && failed.Err() == nil; seed++ {
		group.Go(func() error {
			result, err := Run(seed, operationsPerSeed, log)
			if err != nil && strings.Contains(err.Error(), *only) {
				return fmt.Errorf("seed %d: %w\nrepeat it with: go test ./test/sim -run NoSeed -seed=%[1]d -seeds=1 -story", seed, err)
			}
			mu.Lock()
			defer mu.Unlock()
			for what, n := range result.Counts {
				counts[what] += n
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		t.Fatal(err)
	}

	if testing.Verbose() {
		for _, what := range slices.Sorted(maps.Keys(counts)) {
			t.Logf("%9d %s", counts[what], what)
		}
	}
	if *seeds >= quickSeeds {
		for _, what := range mustHappen {
			assert.Positive(t, counts[what], "no seed brought about: %s", what)
		}
	}
}

func TestASeedDecidesItsWholeRun(t *testing.T) {
	run := func(seed uint64) (Result, []string) {
		var trace strings.Builder
		result, err := Run(seed, operationsPerSeed, &trace)
		require.NoError(t, err, "seed %d", seed)
		return result, strings.Split(trace.String(), "\n")
	}
	digests := map[uint64]bool{}
	for seed := range uint64(4) {
		first, firstTrace := run(seed)
		again, traceAgain := run(seed)
		for i := range min(len(firstTrace), len(traceAgain)) {
			require.Equal(t, firstTrace[i], traceAgain[i], "seed %d, line %d", seed, i+1)
		}
		require.Equal(t, first, again, "seed %d", seed)
		require.NotContains(t, digests, first.Digest, "seed %d ran as another did", seed)
		digests[first.Digest] = true
	}
}
