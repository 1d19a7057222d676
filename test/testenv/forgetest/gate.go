package forgetest

import (
	"testing"

	"github.com/stretchr/testify/require"

	"quorate/internal/followup/outbox"
	"quorate/internal/followup/pullrequest"
	"quorate/internal/storage/forgeledger"
	"quorate/internal/storage/table"
	"quorate/localstack"
)

// Receiver is the forge's name in the outbox. In logins and in the ids of tasks it is "git".
const Receiver = outbox.ForgePrefix + "git"

// GatedBy has a stack gate the repository with a workflow.
func (f *Forge) GatedBy(stack *localstack.Stack, items table.Table, workflowID string) {
	f.Now = stack.Directory.Environment.Now
	reconciler := &pullrequest.Reconciler{
		Name: "git", Forge: f, Workflows: map[string]string{Repository: workflowID},
		Engine: stack.Engine, Directory: stack.Directory, Ledger: forgeledger.Ledger{Table: items, Forge: "git"},
	}
	stack.Outbox.Register(reconciler.Receiver("memory", stack.Outbox))
}

// Attempt tries the forge's first message, and reports whether one was due.
func Attempt(tb testing.TB, box *outbox.Outbox) bool {
	tb.Helper()
	waiting, _, err := box.Ledger.Waiting(tb.Context(), Receiver, 1)
	require.NoError(tb, err)
	if len(waiting) == 0 || waiting[0].Due.After(box.Environment.Now()) {
		return false
	}
	require.NoError(tb, box.Attempt(tb.Context(), waiting[0]))
	return true
}
