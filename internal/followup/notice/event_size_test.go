package notice_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/base/limits"
	"quorate/internal/followup/notice"
	"quorate/internal/policy"
	"quorate/internal/task"
)

// JSON spells "<" with six bytes.
func TestTheLargestEventOfEachKindFitsEventBridgeAndSaysThatItWasCut(t *testing.T) {
	text, name := strings.Repeat("<", limits.MaxTextBytes), strings.Repeat("<", limits.MaxIDChars)
	people := slices.Repeat([]policy.Participant{policy.Person(name)}, 4*limits.MaxParticipants)
	groups := slices.Repeat([]string{name}, limits.MaxGroupsNamed)
	for _, event := range []task.Event{
		{Action: task.DecisionRecorded, Decision: &task.Decision{Comment: text}},
		{Action: task.TaskEdited, Reason: "description", From: text, To: text},
		{Action: task.HandoffRecorded, Handoff: &task.Handoff{Summary: text}},
		{Action: task.RunQueued, Comment: text},
		{Action: task.TaskEnded, Reason: text, ApprovedBy: people},
		{Action: task.TaskReminded, Asked: people, Groups: groups},
	} {
		messages, err := notice.Events([]task.Action{event.Action})(t.Context(), &task.Entry{Events: []task.Event{event}})
		require.NoError(t, err)
		require.Len(t, messages, 1)
		assert.Less(t, len(messages[0].Body), 250_000, event.Action)
		assert.True(t, strings.HasSuffix(string(messages[0].Body), `"truncated":true}`), event.Action)
	}
}
