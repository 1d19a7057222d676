package policy_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/policy"
)

// The naive evaluator follows the specification clause by clause, and shares no code with the package.

// naiveSlate is AC-50's four steps.
func naiveSlate(rows []policy.Seat, role policy.Role) []policy.Seat {
	type key struct {
		template bool
		holder   policy.Participant
	}
	var slate []policy.Seat
	groups := map[key][]policy.Seat{}
	for _, row := range rows {
		template := row.Provenance == policy.Template
		if gathered := !template || row.StepID == step; !gathered || row.Role != role || !row.DecisionRequired {
			continue
		}
		if row.Holder.ID == "" {
			slate = append(slate, row)
		} else {
			groups[key{template, row.Holder}] = append(groups[key{template, row.Holder}], row)
		}
	}
	for k, group := range groups {
		slices.SortFunc(group, func(a, b policy.Seat) int { return cmp.Compare(a.ID, b.ID) })
		canonical := group[max(0, slices.IndexFunc(group, func(s policy.Seat) bool { return s.StepID == step }))]
		if !k.template || groups[key{false, k.holder}] == nil {
			slate = append(slate, canonical)
		}
	}
	return slate
}

// lastWords is AC-26 and AC-43b. A verdict belongs to its decider, whichever role it is filed under.
func lastWords(verdicts []policy.Verdict) map[policy.Participant]policy.Verdict {
	last := map[policy.Participant]policy.Verdict{}
	for _, v := range verdicts {
		last[v.Decider] = v
	}
	return last
}

// naiveVetoes is AC-42, AC-43 and AC-58.
func naiveVetoes(r round, slate []policy.Seat, role policy.Role) (vetoes int) {
	for decider, v := range lastWords(r.verdicts) {
		holdsRole := slices.ContainsFunc(slate, func(s policy.Seat) bool { return s.Holder == decider })
		if v.Stance == policy.Reject && (decider.Person || holdsRole || v.Role == role) {
			vetoes++
		}
	}
	return vetoes
}

// naiveVotes is AC-43a and AC-51.
func naiveVotes(r round, slate []policy.Seat) (decided, approved int) {
	for _, seat := range slate {
		v, voted := lastWords(r.verdicts)[seat.Holder]
		if !voted || slices.Contains(r.authors, seat.Holder) {
			continue
		}
		if decided++; v.Stance == policy.Approve {
			approved++
		}
	}
	return decided, approved
}

// naiveSummary is AC-21, AC-39, AC-40, AC-41, AC-52, AC-53 and AC-59.
func naiveSummary(r round, g policy.Guard) string {
	slate := naiveSlate(r.rows, g.Role)
	size := len(slate)
	decided, approved := naiveVotes(r, slate)
	digits, counted := strings.CutPrefix(string(g.Threshold), "n_approve:")
	n, _ := strconv.Atoi(digits)

	word := func(received, required int, met bool) string {
		switch {
		case size == 0 && g.Threshold != "any_reject":
			return fmt.Sprintf("0/%d slate_empty", required)
		case met:
			return fmt.Sprintf("%d/%d satisfied", received, required)
		case counted && n > size:
			return fmt.Sprintf("%d/%d threshold_unsatisfiable", received, required)
		}
		return fmt.Sprintf("%d/%d threshold_not_met", received, required)
	}
	switch {
	case g.Threshold == "any_reject":
		vetoes := naiveVetoes(r, slate, g.Role)
		return word(vetoes, 1, vetoes > 0)
	case g.Threshold == "all_approve":
		return word(approved, size, approved == size)
	case g.Threshold == "all_decide":
		return word(decided, size, decided == size)
	case g.Threshold == "majority_approve":
		return word(approved, size/2+1, float64(approved) > float64(size)/2)
	case counted && n > 0:
		return word(approved, n, approved >= n)
	case counted && size == 0:
		return "0/0 slate_empty"
	}
	return fmt.Sprintf("0/%d threshold_unrecognized", size)
}

// randomRound draws from few names, so that rows collide and deciders change their minds.
func randomRound(random *rand.Rand) (seats, verdicts string) {
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	role := func() string { return pick("role=reviewer", "role=reviewer", "role=approver") }
	names := []string{"ada", "bob", "cy", "@ada", "@pat"}
	for _, id := range random.Perm(random.IntN(10)) {
		seats += fmt.Sprintf("%s id=s%d %s step=%s %s,", pick(append(names, "-")...), id, role(),
			pick(step, step, "work", "done"), pick("", "", "", "template", "template", "optional", "author"))
	}
	for range random.IntN(12) {
		verdicts += fmt.Sprintf("%s %s %s seat=s%d,", pick(names...),
			pick("approved", "approved", "approved", "rejected", "changes_requested", "abstain"), role(), random.IntN(20))
	}
	return seats, verdicts
}

func TestSingleGuardsAgreeWithANaiveEvaluator(t *testing.T) {
	var guards []policy.Guard
	var requirements []*policy.Requirement
	for _, threshold := range []policy.Threshold{
		"all_approve", "all_decide", "majority_approve", "any_reject", "n_approve:1", "n_approve:3", "n_approve:0", "n_approve:x", "most",
	} {
		for _, role := range []policy.Role{policy.Reviewer, policy.Approver} {
			guards = append(guards, policy.Guard{Variant: policy.WaitForQuorum, Role: role, Threshold: threshold})
			requirements = append(requirements, guard(role, threshold))
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	seen := map[policy.Reason]bool{}
	for range 2000 {
		seats, verdicts := randomRound(random)
		r := newRound(seats, verdicts)
		require.ElementsMatch(t, naiveSlate(r.rows, policy.Reviewer), policy.Slate(r.rows, step, policy.Reviewer), seats)
		for i, result := range r.evaluate(requirements...) {
			require.Equal(t, naiveSummary(r, guards[i]), summary(result), "%v\nseats: %s\nverdicts: %s", guards[i], seats, verdicts)
			seen[result.Reason] = true
		}
	}
	assert.Len(t, seen, 5, "the rounds should satisfy guards, and reach each reason that needs no broken source")
}
