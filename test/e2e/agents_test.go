package e2e

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"quorate/internal/cli/client"
)

const objection = "Cap the retries."

// agents are small programs that know only what `quorate work` gives its command.
var agents = map[string]func(prompt string) error{
	"coder": func(prompt string) error {
		handoff := `{"summary": "Retries for ever.", "revision": "r1"}`
		if strings.Contains(prompt, objection) {
			handoff = `{"summary": "Retries three times.", "revision": "r2"}`
		}
		return os.WriteFile(os.Getenv("QUORATE_HANDOFF"), []byte(handoff), 0o600)
	},
	"lenient": func(string) error { return vote("approved", "Reads well.") },
	"strict": func(prompt string) error {
		if strings.Contains(prompt, "for ever") {
			return vote("rejected", objection)
		}
		return vote("approved", "Bounded now.")
	},
}

func vote(decision, reason string) error {
	return client.CallTool(context.Background(), os.Getenv("QUORATE_MCP_URL"), os.Getenv("QUORATE_TOKEN"),
		"record_step_decision_kandev", map[string]any{"decision": decision, "reason": reason})
}

func TestMain(m *testing.M) {
	var agent func(prompt string) error
	switch {
	case os.Args[0] == "claude":
		agent = claude
	case len(os.Args) == 3 && os.Args[1] == "agent":
		agent = agents[os.Args[2]]
	default:
		os.Exit(m.Run())
	}
	prompt, err := io.ReadAll(os.Stdin)
	if err == nil {
		err = agent(string(prompt))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func agentProgram(t *testing.T, name string) []string {
	self, err := os.Executable()
	require.NoError(t, err)
	return []string{self, "agent", name}
}
