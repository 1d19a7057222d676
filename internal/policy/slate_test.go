package policy_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"quorate/internal/policy"
)

func TestSlate(t *testing.T) {
	for _, c := range []struct{ name, rows, want string }{
		// AC-18, AC-49
		{"a task's row counts at every step", "ada step=work, bob step=done", "ada bob"},
		// AC-49
		{"no rows make an empty slate", "", ""},
		// AC-18a
		{"a template's row counts at its own step alone", "ada template, bob template step=work", "ada"},
		// AC-19, AC-44
		{"the row at this step is the seat", "ada id=a step=work, ada id=z", "z"},
		// AC-44
		{"otherwise the lowest id in ASCII order is", "ada id=a step=work, ada id=Z step=done, ada id=b step=plan", "Z"},
		// AC-20, AC-50
		{"a task's row beats a template's, even from another step", "ada id=a template, ada id=z step=work", "z"},
		// AC-50
		{"other roles and optional seats are left out", "ada role=approver, bob optional, cy", "cy"},
		// AC-50
		{"rows are filtered before they are merged", "ada id=own optional, ada id=template template", "template"},
		// AC-50
		{"rows with no holder stay apart", "- id=a, - id=b", "a b"},
		{"a person and an agent may share an id", "ada, @ada", "ada @ada"},
	} {
		t.Run(c.name, func(t *testing.T) {
			assert.Equal(t, c.want, ids(policy.Slate(newRound(c.rows, "").rows, step, policy.Reviewer)))
		})
	}
}

func TestASeatThatARequirementNamesIsInNoSlate(t *testing.T) {
	rows := newRound("ada template, bob template", "").rows
	rows[0].Named = true
	assert.Equal(t, "bob", ids(policy.Slate(rows, step, policy.Reviewer)))
	assert.Equal(t, "ada bob", ids(policy.Seats(rows, step)))
}

func TestSeatsHasOneSeatForEachHolderOfEachRole(t *testing.T) {
	rows := newRound("ada id=old step=work, ada id=new, ada id=approves role=approver, bob role=watcher optional, cy template step=work", "").rows
	assert.Equal(t, "new approves bob", ids(policy.Seats(rows, step)))
}
