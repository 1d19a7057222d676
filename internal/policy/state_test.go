package policy_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"quorate/internal/policy"
)

// AC-61
func TestStateOf(t *testing.T) {
	type guards = []policy.Result
	var (
		met     = policy.Result{}
		waiting = policy.Result{Reason: policy.ThresholdNotMet}
		stuck   = policy.Result{Reason: policy.ThresholdUnsatisfiable}
	)
	for _, c := range []struct {
		name     string
		results  guards
		blocked  bool
		state    policy.State
		selected int
	}{
		{"no guards are clear", nil, false, policy.Clear, -1},
		{"even with no session", nil, true, policy.Clear, -1},
		{"satisfied guards are clear", guards{met, met}, false, policy.Clear, -1},
		{"the first waiting guard is shown", guards{met, waiting, waiting}, false, policy.Awaiting, 1},
		{"a waiting guard does not hide a stuck one", guards{waiting, stuck, stuck}, false, policy.Stuck, 1},
		{"blocked re-evaluation is stuck, and no guard's fault", guards{met, waiting}, true, policy.Stuck, -1},
	} {
		t.Run(c.name, func(t *testing.T) {
			state, selected := policy.StateOf(c.results, c.blocked)
			assert.Equal(t, c.state, state)
			assert.Equal(t, c.selected, selected)
		})
	}
}
