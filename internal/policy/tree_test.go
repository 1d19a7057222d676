package policy_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/policy"
	"quorate/internal/workflow"
)

// Few names, so that panels overlap. "ada" is both an agent and a person.
var (
	agentIDs  = []string{"ada", "bob", "cy"}
	personIDs = []string{"ada", "kim", "lou", "maya", "sam"}
	groupIDs  = []string{"backend", "leads", "legal"}
)

// dice draws gates, and situations to judge them in.
type dice struct {
	*rand.Rand
	names int
}

func (d *dice) oneIn(n int) bool { return d.IntN(n) == 0 }

func (d *dice) hours(most int) time.Duration { return time.Duration(d.IntN(most+1)) * time.Hour }

// some returns at least one.
func (d *dice) some(from ...string) (chosen []string) {
	for _, i := range d.Perm(len(from))[:1+d.IntN(len(from))] {
		chosen = append(chosen, from[i])
	}
	return chosen
}

// maybe returns some, one time in n.
func (d *dice) maybe(n int, from ...string) []string {
	if d.oneIn(n) {
		return d.some(from...)
	}
	return nil
}

func (d *dice) panel() policy.Panel {
	panel := policy.Panel{Agents: d.maybe(3, agentIDs...), People: d.maybe(3, personIDs...), Groups: d.maybe(3, groupIDs...)}
	if len(panel.Agents)+len(panel.People)+len(panel.Groups) == 0 {
		return d.panel()
	}
	return panel
}

func (d *dice) requirements(depth int) (all []policy.Requirement) {
	for range 1 + d.IntN(3) {
		all = append(all, d.requirement(depth))
	}
	return all
}

func (d *dice) requirement(depth int) policy.Requirement {
	d.names++
	r := policy.Requirement{
		Name: fmt.Sprint("r", d.names), UnlessOnlyPaths: d.maybe(6, "docs/**", "web/**"),
		When: policy.Condition{Paths: d.maybe(6, "auth/**", "web/**"), Labels: d.maybe(6, "Legal", "risky")},
	}
	switch {
	case depth > 0 && d.oneIn(4):
		r.AnyOf = d.requirements(depth - 1)
		return r
	case depth > 0 && d.oneIn(5):
		r.AllOf = d.requirements(depth - 1)
		return r
	case d.oneIn(6):
		r.Panel.Roles = []policy.Role{policy.Reviewer}
	default:
		r.Panel = d.panel()
	}
	if r.Threshold = policy.AtLeast(1 + d.IntN(3)); r.Panel.Groups == nil && !d.oneIn(3) {
		r.Threshold = policy.Threshold(d.some("all_approve", "majority_approve")[0])
	}
	if d.oneIn(3) {
		r.Escalation = &policy.Escalation{After: time.Hour + d.hours(2), Panel: d.panel()}
	}
	return r
}

func (d *dice) situation() situation {
	s := situation{
		age: d.hours(4), labels: d.maybe(2, "legal", "risky", "other"), groups: map[string][]policy.Participant{},
		paths: d.maybe(1+d.IntN(2), "auth/login.go", "docs/a.md", "docs/b/c.md", "web/app.ts"),
	}
	var everyone []policy.Participant
	for _, id := range agentIDs {
		everyone = append(everyone, policy.Agent(id))
	}
	for _, id := range personIDs {
		everyone = append(everyone, policy.Person(id))
	}
	for _, p := range everyone {
		// Only an agent with a reviewer's seat is sure to be filed as one.
		verdict := policy.Verdict{Decider: p, Role: policy.Approver}
		if d.oneIn(3) {
			verdict.Role = policy.Reviewer
			s.rows = append(s.rows, policy.Seat{ID: fmt.Sprint(p), Role: policy.Reviewer, Holder: p, StepID: step, DecisionRequired: true})
		}
		if d.oneIn(6) {
			s.authors = append(s.authors, p)
		}
		// A task sets aside the approvals of those who are locked out.
		if d.oneIn(10) {
			s.lockedOut = append(s.lockedOut, p)
			continue
		}
		for _, group := range groupIDs {
			if p.Person && d.oneIn(2) {
				s.groups[group] = append(s.groups[group], p)
				// Some joined after they voted.
				if !d.oneIn(5) {
					verdict.Groups = append(verdict.Groups, group)
				}
			}
		}
		for range d.IntN(3) {
			verdict.ID, verdict.RoundAge = fmt.Sprint("v", len(s.verdicts)), max(verdict.RoundAge, d.hours(int(s.age.Hours())))
			if verdict.Stance = policy.Approve; d.oneIn(6) {
				verdict.Stance = policy.StanceOf(d.some("rejected", "abstain")[0])
			}
			s.verdicts = append(s.verdicts, verdict)
		}
	}
	return s
}

// evaluateGate compiles a gate as a workflow does, and tells the evaluator what a task would.
func (s situation) evaluateGate(gate *workflow.Gate) (pass, reject policy.Result) {
	guards := (&workflow.Workflow{Steps: []workflow.Step{{ID: step, Gate: gate}}}).Gating(step).Guards
	round := policy.Round{StepID: step, Age: s.age, Seats: s, Verdicts: s, Participants: s, Labels: s.labels}
	if len(s.paths) > 0 {
		round.Paths = guards[0].Requires.MatchPaths(s.paths)
	}
	for _, r := range guards[0].Requires.Flatten() {
		byName, all := s.able(*r)
		round.GroupSizes = append(round.GroupSizes, len(all)-len(byName))
	}
	results := round.Evaluate(guards[0].Requires, guards[1].Requires)
	return results[0], results[1]
}

func standings(result policy.Result) (all []standing) {
	result.Each(func(r *policy.Result) {
		s := standing{Name: r.Name, State: "pending"}
		switch {
		case r.Skipped:
			s.State = "skipped"
		case r.Met():
			s.State = "met"
		case r.Reason.Stuck():
			s.State = "unmeetable"
		}
		if r.IsLeaf() && !r.Skipped {
			s.Required, s.ApprovedBy = r.Required, people{}
			for _, verdict := range r.Support {
				s.ApprovedBy[verdict.Decider] = true
			}
		}
		all = append(all, s)
	})
	return all
}

func TestRandomGatesAgreeWithANaiveEvaluator(t *testing.T) {
	const seeds = 5000
	seen := map[string]int{}
	for seed := range uint64(seeds) {
		d := &dice{Rand: rand.New(rand.NewPCG(seed, 0))}
		gate, s := &workflow.Gate{Require: d.requirements(3), PassIfNoneApply: d.oneIn(2)}, d.situation()
		whole := policy.Requirement{AllOf: gate.Require}

		want := s.judge(whole)
		seen[want[0].State]++
		if want[0].State == "skipped" {
			want[0].State = map[bool]string{true: "met", false: "unmeetable"}[gate.PassIfNoneApply]
		}
		pass, reject := s.evaluateGate(gate)
		require.Equal(t, want, standings(pass), "seed %d", seed)
		require.Equal(t, s.rejected(whole), reject.Met(), "seed %d", seed)
		seen[fmt.Sprint("rejected: ", reject.Met())]++

		pass.Each(func(r *policy.Result) {
			require.False(t, r.IsLeaf() && r.Received != len(r.Support), "seed %d", seed)
			require.False(t, slices.ContainsFunc(r.Awaited, s.Barred), "seed %d: an author is awaited", seed)
		})
	}
	assert.Len(t, seen, 6)
	for what, times := range seen {
		assert.Greater(t, times, seeds/50, "too few gates come out %s for the agreement to mean much", what)
	}
}

func TestAPathMatchNamesItsEvidence(t *testing.T) {
	r := policy.Requirement{When: policy.Condition{Paths: []string{"*.lock", "auth/**"}}, UnlessOnlyPaths: []string{"**/*.md"}}
	assert.Equal(t,
		[]policy.PathMatch{{Path: "auth/README.md", Pattern: "auth/**", OtherPath: "web/yarn.lock"}},
		r.MatchPaths([]string{"README.md", "auth/README.md", "web/yarn.lock", "auth/login.go"}))
}
