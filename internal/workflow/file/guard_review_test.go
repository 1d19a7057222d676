package file_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// gateWith makes a gate from moves written as "role threshold target", or as a bare target.
func gateWith(participants string, moves ...string) string {
	for i, move := range moves {
		config := "step_id: " + move
		if words := strings.Fields(move); len(words) == 3 {
			config = fmt.Sprintf("wait_for_quorum: {role: %s, threshold: %q}, step_id: %s", words[0], words[1], words[2])
		}
		moves[i] = "{type: move_to_step, config: {" + config + "}}"
	}
	return `id: w
steps:
- {id: work, events: {on_turn_complete: [{type: move_to_next}]}}
- {id: review, participants: [` + participants + `], events: {on_enter: [{type: queue_run}], on_turn_complete: [` + strings.Join(moves, ", ") + `]}}
- {id: fix, events: {on_turn_complete: [{type: move_to_next}]}}
- {id: done}
- {id: declined}
`
}

// AC-17
func TestAllDecideMayNotOvertakeARejection(t *testing.T) {
	const decide = "reviewer all_decide done"
	for _, reject := range []string{"reviewer any_reject work", "approver any_reject work"} {
		assert.Contains(t, mustRefuse(t, gateWith("", decide, reject), true).Message, `line 4: step "review": all_decide is listed ahead of any_reject`)
		parse(t, gateWith("", reject, decide))
	}
}

func TestWarningsAboutGates(t *testing.T) {
	const (
		pass, reject = "reviewer all_approve done", "reviewer any_reject work"
		two          = "{role: reviewer, user_id: a}, {role: reviewer, user_id: b}, {role: reviewer, user_id: c, decision_required: false}"
	)
	for name, c := range map[string]struct{ text, warning string }{
		"sound":                           {gateWith("", pass, reject), ""},
		"no move on a rejection":          {gateWith("", pass), "a rejection moves nothing"},
		"a rejection only by hand":        {strings.Replace(gateWith("", pass, reject), "step_id: work", "step_id: work, requires_approval: true", 1), "a rejection moves nothing"},
		"another role's rejection":        {gateWith("", pass, "approver any_reject work"), "only a reviewer moves nothing"},
		"people are heard in any role":    {gateWith(two, pass, "approver any_reject work"), ""},
		"rework that nobody judges":       {gateWith("", pass, "reviewer any_reject fix"), `the end "done" with no gate between, so the task ends there as rejected`},
		"a rejection to the approved end": {gateWith("", pass, "reviewer any_reject done"), "ends there as rejected"},
		"an end for rejections":           {gateWith("", pass, "reviewer any_reject declined"), ""},
		"an unguarded move to an end":     {gateWith("", pass, reject, "fix"), `it ends at "done" as cancelled`},
		"an unguarded move back":          {gateWith("", pass, reject, "work"), ""},
		"a panel that is too small":       {gateWith(two, "reviewer n_approve:3 done", reject), "needs 3 approvals, but only the participants listed as reviewer count, and they number 2"},
		"a panel that is large enough":    {gateWith(two, "reviewer n_approve:2 done", reject), ""},
		"a gate block's panel":            {withStep("participants: [" + two + "], gate: {require: [{role: reviewer, count: 3}]}"), "needs 3 approvals"},
		"an open panel":                   {gateWith("", "reviewer n_approve:3 done", reject), ""},
	} {
		t.Run(name, func(t *testing.T) {
			if warnings := parse(t, c.text).Warnings; c.warning == "" {
				assert.Empty(t, warnings)
			} else if assert.Len(t, warnings, 1) {
				assert.Contains(t, warnings[0], c.warning)
			}
		})
	}
}
