package audit

import (
	"slices"
	"strconv"
	"strings"

	"quorate/internal/api"
	"quorate/internal/policy"
	"quorate/internal/task"
)

// openGate returns where this round's verdicts send the task and which of them do, or "".
// The first move that is open wins, unless a veto is older than the verdict just given.
func (l *life) openGate(s standing, justGiven string) (to string, support []string) {
	for _, move := range s.step.Moves {
		if move.Guard == nil {
			continue
		}
		ids, satisfied := l.count(*move.Guard, s.voters(move.Guard.Role))
		if satisfied && move.Guard.Threshold == "any_reject" && !slices.Equal(ids, []string{justGiven}) {
			return move.To, ids
		}
		if satisfied && to == "" {
			to, support = move.To, ids
		}
	}
	return to, support
}

func (l *life) count(guard policy.Guard, voters map[policy.Participant]bool) (support []string, satisfied bool) {
	for _, v := range l.standingVerdicts(l.round) {
		supports := v.role == guard.Role && voters[v.decider] && (v.word == "approved" || guard.Threshold == "all_decide")
		if guard.Threshold == "any_reject" {
			supports = (v.role == guard.Role || v.decider.Person) && (v.word == "rejected" || v.word == "changes_requested")
		}
		if supports && v.counts {
			support = append(support, v.id)
		}
	}
	slices.Sort(support)

	var needed int
	switch guard.Threshold {
	case "any_reject":
		needed = 1
	case "all_approve", "all_decide":
		needed = max(len(voters), 1)
	case "majority_approve":
		needed = len(voters)/2 + 1
	default:
		needed = must(strconv.Atoi(strings.TrimPrefix(string(guard.Threshold), "n_approve:")))
	}
	return support, len(support) >= needed
}

func (c *commit) checkMove(move task.Event, later []task.Event) {
	id, r := c.head.ID, c.request
	c.require(move.Round == c.round && move.From == c.step, JustMoves, "%s left round %d at %s while in round %d at %s", id, move.Round, move.From, c.round, c.step)
	switch move.Cause {
	case task.ByQuorum:
		justGiven := ""
		if first := c.entry.Events[0]; first.Decision != nil {
			justGiven = first.Decision.Verdict.ID
		}
		to, support := c.openGate(c.withoutCasts(later), justGiven)
		c.require(to == move.To && slices.Equal(support, slices.Sorted(slices.Values(move.DecisionIDs))), JustMoves,
			"%s moved to %q on %v, and round %d sends it to %q on %v", id, move.To, move.DecisionIDs, c.round, to, support)
	case task.ByTurn:
		grant := r.Caller.Grant
		c.require(r.Kind == FinishTurn && grant.Round == c.round && r.Caller.Subject == c.before.runner() &&
			slices.ContainsFunc(c.before.head.Runs, func(run task.Run) bool {
				return run.ID == grant.RunID && run.Attempt == grant.Attempt && run.Role == policy.Runner && run.Status == api.Held
			}), JustMoves, "%s moved without its runner finishing a turn of round %d", id, c.round)
	default:
		c.require(r.Kind == Move, JustMoves, "%s moved by hand, and nobody asked", id)
	}
}

// withoutCasts returns the seats as they stood at a move: those of the new head, less any that the next step cast.
func (c *commit) withoutCasts(later []task.Event) standing {
	head := *c.head
	head.Rows = slices.DeleteFunc(slices.Clone(head.Rows), func(row policy.Seat) bool {
		return slices.ContainsFunc(later, func(e task.Event) bool {
			return e.Action == task.ParticipantAdded && e.Who == row.Holder && e.Role == row.Role
		})
	})
	return standing{&head, c.standing().step}
}

func (a *Auditor) checkSettled(l *life) {
	to, _ := l.openGate(l.standing(), "")
	a.require(to == "" || !l.standing().hasActiveSession(), NoStranding, "%s stays at %s, and round %d sends it to %s", l.head.ID, l.step, l.round, to)
}
