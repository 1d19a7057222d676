//go:build integration

package sim

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"quorate/test/sim/audit"
)

// mutation swaps one expression of the real source for another, and names the guarantee that the simulator must then report broken.
type mutation struct {
	name, file, from, to string
	breaks               audit.Guarantee
}

var mutations = []mutation{
	{
		name: "a dropped version condition", breaks: audit.OneHistory, file: "internal/storage/store/task.go",
		from: "table.Put(head).When(table.Condition{Version: c.Before.Version, Step: c.Before.StepID})", to: "table.Put(head)",
	},
	{
		name: "a dropped round check", breaks: audit.OwnRound, file: "internal/task/vote.go",
		from: "v.round < c.Round", to: "false",
	},
	{
		name: "a dropped capacity check", breaks: audit.KeptSessions, file: "internal/task/termination.go",
		from: "c.Capacity(loss.Who)", to: "NoCapacity",
	},
	{
		name: "a commit repeated after its answer was lost", breaks: audit.TrueAnswers, file: "internal/engine/commit.go",
		from: "entries[0].ID == doubt.Entry.ID", to: "false",
	},
	{
		name: "a gate that opens one verdict early", breaks: audit.JustMoves, file: "internal/policy/leaf.go",
		from: "r.Received < r.Required", to: "r.Received < max(1, r.Required-1)",
	},
	{
		name: "a gate left unsettled when a seat is lost", breaks: audit.NoStranding, file: "internal/task/settle.go",
		from: "c.actsOnGuards()", to: "c.actsOnGuards() && len(c.Entry.Losses) == 0",
	},
	{
		name: "a session that outlives the claim of its seat", breaks: audit.Terminations, file: "internal/followup/termination.go",
		from: "len(entry.Losses) == 0", to: "len(entry.Losses) == 0 || entry.Losses[0].Reason == task.SeatClaimed",
	},
	{
		name: "a list that is written with no second look at the head", breaks: audit.TrueLists, file: "internal/followup/lists.go",
		from: "t.Version == seen", to: "seen >= 0",
	},

	// The five promises.
	{
		name: "an approval that counts for work that its decider has not read", breaks: audit.JudgedWork, file: "internal/task/session.go",
		from: "token.IssuedVersion >= h.Work.Version", to: "true",
	},
	{
		name: "an author who may approve", breaks: audit.NoOwnRelease, file: "internal/task/author.go",
		from: "!t.IsAuthor(member.Participant)", to: "true",
	},
	{
		name: "a closed panel that anyone can join", breaks: audit.RightPanel, file: "internal/workflow/exit.go",
		from: "requirement.Threshold.NeedsOnlySome()", to: "false",
	},
	{
		name: "a token that outlives its key", breaks: audit.AccessEnds, file: "internal/engine/caller.go",
		from: "e.directory.CheckKey(found.Key) != nil", to: "false",
	},
	{
		name: "a rejection that other exits overtake", breaks: audit.HeardRejection, file: "internal/task/settle.go",
		from: "exit.OnRejection() != vetoed", to: "false",
	},
	{
		name: "an override that the outcome does not show", breaks: audit.TrueOutcome, file: "internal/task/outcome.go",
		from: "len(t.Review.Unpassed) > 0", to: "false",
	},
	{
		name: "an objection that nobody is told of", breaks: audit.NoSilence, file: "internal/policy/leaf.go",
		from: "able-objecting < r.Required", to: "false",
	},

	// Requirements.
	{
		name: "paths taken on an author's word", breaks: audit.Requirements, file: "internal/task/work.go",
		from: "trusted && len(paths) > 0", to: "len(paths) > 0",
	},
	{
		name: "an approval that outlives its decider's place in a group", breaks: audit.Requirements, file: "internal/task/recheck.go",
		from: "!members[verdict.Decider.ID]", to: "members == nil",
	},
	{
		name: "an escalation that starts at once", breaks: audit.Requirements, file: "internal/policy/requirement.go",
		from: "roundAge >= r.Escalation.After", to: "true",
	},
}

var failure = regexp.MustCompile(`(seed \d+: .*)\n\s*repeat it with: go test ./test/sim -run NoSeed (.*)`)

func TestTheQuickSeedsCatch(t *testing.T) {
	simulator := buildWithMutations(t)
	for _, m := range mutations {
		t.Run(m.name, func(t *testing.T) {
			t.Parallel()
			fail := func(flags ...string) (report string, repeatFlags []string) {
				// On one CPU the seeds run in order, so the same one fails first each time.
				run := exec.CommandContext(t.Context(), simulator, append(flags, "-test.run=NoSeed", "-test.cpu=1", "-only="+string(m.breaks))...)
				run.Env = append(os.Environ(), "MUTATION="+m.name)
				output, err := run.CombinedOutput()
				require.Error(t, err, "the simulator missed it")
				found := failure.FindStringSubmatch(string(output))
				require.NotNil(t, found, "no seed was named in:\n%s", output)
				return found[1], strings.Fields(found[2])
			}

			report, repeatFlags := fail()
			t.Log(report)
			require.Contains(t, report, m.breaks)
			again, _ := fail(repeatFlags...)
			require.Equal(t, report, again, "the printed command should repeat the failure")
		})
	}
}

// mutationSwitch joins each mutated package, so that one build serves every mutation.
const mutationSwitch = `package %s

import "os"

func mutate[T any](name string, from, to T) T {
	if os.Getenv("MUTATION") == name {
		return to
	}
	return from
}
`

// buildWithMutations compiles this package's tests against mutated copies of the source, and returns the program's path.
func buildWithMutations(t *testing.T) string {
	sources := map[string]string{}
	for _, m := range mutations {
		path, err := filepath.Abs(filepath.Join("..", "..", m.file))
		require.NoError(t, err)
		if sources[path] == "" {
			source, err := os.ReadFile(path)
			require.NoError(t, err)
			sources[path] = string(source)
		}
		require.Equal(t, 1, strings.Count(sources[path], m.from), "%s should hold %q once; point %q at the code's new form", m.file, m.from, m.name)
		sources[path] = strings.Replace(sources[path], m.from, fmt.Sprintf("mutate(%q, %s, %s)", m.name, m.from, m.to), 1)
		sources[filepath.Join(filepath.Dir(path), "mutate.go")] = fmt.Sprintf(mutationSwitch, filepath.Base(filepath.Dir(path)))
	}

	copies := map[string]string{}
	for path, source := range sources {
		copies[path] = temporaryFile(t, []byte(source))
	}
	overlay, err := json.Marshal(map[string]any{"Replace": copies})
	require.NoError(t, err)

	program := filepath.Join(t.TempDir(), "simulator")
	output, err := exec.CommandContext(t.Context(), "go", "test", "-c", "-o", program, "-vet=off", "-overlay", temporaryFile(t, overlay)).CombinedOutput()
	require.NoError(t, err, "%s", output)
	return program
}

func temporaryFile(t *testing.T, content []byte) string {
	path := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(path, content, 0o600))
	return path
}
