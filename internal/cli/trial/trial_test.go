package trial_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/cli/trial"
	"quorate/internal/policy"
	"quorate/internal/workflow/file"
)

const gates = `id: w
steps:
  - id: work
  - id: review
    gate:
      pass_if_none_apply: true
      require:
        - {name: Team, groups: [team], count: 2, unless: {only_paths: ["docs/**"]}, escalate: {after: 1d, people: [lee]}}
        - {name: Bot, agents: [bot], when: {labels: [risky]}}
  - id: guarded
    events:
      on_turn_complete: [{type: move_to_next, config: {wait_for_quorum: {role: approver, threshold: all_approve}}}]
  - id: done
`

func TestATrialSaysWhereEachRequirementStandsAndWhereTheTaskGoes(t *testing.T) {
	parsed, err := file.Parse([]byte(gates), false)
	require.NoError(t, err)
	flow := parsed.Workflows[0]
	who := func(ids ...string) (participants []policy.Participant) {
		for _, id := range ids {
			participants = append(participants, trial.Identify(flow, id))
		}
		return participants
	}
	team := map[string][]string{"team": {"ana", "bo"}}
	seat := []policy.Member{{Participant: who("agent:x")[0], Role: policy.Approver}}

	for name, c := range map[string]struct {
		gate   string
		change trial.Change
		want   string
		notes  int
	}{
		"a group that is not listed": {"review", trial.Change{}, "pending 0, skipped 0; awaiting", 0},
		"nothing applies":            {"review", trial.Change{Paths: []string{"docs/a.md"}, Approvals: who("ana")}, "skipped 0, skipped 0; guarded", 1},
		"the verdict that passes":    {"review", trial.Change{Members: team, Labels: []string{"Risky"}, Approvals: who("ana", "bo", "bot")}, "met 2, met 1; guarded", 0},
		"an author":                  {"review", trial.Change{Members: team, Authors: who("bo"), Approvals: who("ana", "bo")}, "unmeetable 1, skipped 0; stuck", 1},
		"a lead, too early":          {"review", trial.Change{Members: team, Approvals: who("ana", "lee")}, "pending 1, skipped 0; awaiting", 1},
		"a lead, after a day":        {"review", trial.Change{Members: team, Waited: 24 * time.Hour, Approvals: who("ana", "lee")}, "met 2, skipped 0; guarded", 0},
		"a rejection":                {"review", trial.Change{Members: team, Approvals: who("ana"), Rejections: who("person:bot")}, "pending 1, skipped 0; work", 0},
		"a later gate, with a guard": {"guarded", trial.Change{Seats: seat, Approvals: who("agent:x")}, "met 1; done", 0},
	} {
		t.Run(name, func(t *testing.T) {
			result, err := trial.Run(flow, c.gate, c.change)
			require.NoError(t, err)
			var states []string
			for _, r := range result.Requirements {
				states = append(states, fmt.Sprint(r.State, " ", r.ReceivedCount))
			}
			assert.Equal(t, c.want, strings.Join(states, ", ")+"; "+result.MovesTo+string(result.State))
			assert.Len(t, result.Notes, c.notes)
		})
	}
}
