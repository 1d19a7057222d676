package cli

import (
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/cli/explain"
)

func TestEveryRemedyIsACommandThatParses(t *testing.T) {
	field, _ := reflect.TypeFor[api.Remedy]().FieldByName("Action")
	for action := range strings.SplitSeq(field.Tag.Get("enum"), ",") {
		remedy := api.Remedy{Action: api.RemedyAction(action), UserID: "-ada", Role: "reviewer", StepID: "done", Override: true, Group: "-g"}
		task := api.Task{ID: "-t", WorkflowID: "-w", Round: 2, Quorum: api.Snapshot{Findings: []api.Finding{{Remedies: []api.Remedy{remedy}}}}}
		lines := explain.Findings(task)[0].Remedies
		require.NotEmpty(t, lines, action)
		for _, line := range lines {
			_, words, _ := strings.Cut(line, "quorate ")
			cmd, args, err := rootCommand().Find(strings.Fields(words))
			require.NoError(t, err, line)
			require.False(t, cmd.HasSubCommands(), line)
			require.NoError(t, cmd.ParseFlags(args), line)
			require.NoError(t, cmd.ValidateArgs(cmd.Flags().Args()), line)
			require.NoError(t, cmd.ValidateRequiredFlags(), line)
			require.NoError(t, cmd.ValidateFlagGroups(), line)
		}
	}
}
