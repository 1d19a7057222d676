package task_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/policy"
	"quorate/internal/task"
)

// No command records more than one loss, so no script can tell this.
func TestEachLossOfOneCommitIsJudgedByItself(t *testing.T) {
	head := &task.Head{ID: "t", Version: 2, Assignee: "dev"}
	entry := &task.Entry{Version: head.Version}
	for _, id := range []string{"ada", "dev", "bob"} {
		head.Sessions = append(head.Sessions, task.Session{ID: id, Holder: policy.Agent(id), State: task.SessionRunning})
		entry.Losses = append(entry.Losses, task.Loss{Who: policy.Agent(id), Reason: task.SeatRemoved, SessionID: id})
	}

	change, err := task.Apply(task.Of(head, nil), &task.Terminate{Entry: entry}, task.Actor{}, 0, &world{})

	require.NoError(t, err)
	holder := func(session task.Session) string { return session.Holder.ID }
	assert.Equal(t, []string{"ada", "bob"}, each(change.FiledSessions, holder))
	assert.Equal(t, []string{"dev"}, each(change.Sessions, holder), "the runner retains a capacity")
}
