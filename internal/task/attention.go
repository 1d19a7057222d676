package task

import (
	"slices"

	"quorate/internal/policy"
	"quorate/internal/workflow"
)

// AttentionCode says what needs a look.
type AttentionCode string

// The attention codes.
const (
	NoVerdict          AttentionCode = "no_verdict"
	RunHasFailed       AttentionCode = "run_failed"
	AgentWasDeleted    AttentionCode = "agent_deleted"
	Overdue            AttentionCode = "overdue"
	RoundLimit         AttentionCode = "round_limit"
	NoRunner           AttentionCode = "no_runner"
	UnknownParticipant AttentionCode = "unknown_participant"
	AuthorSeated       AttentionCode = "author_seated"
	Objection          AttentionCode = "objection"
	NeedsMove          AttentionCode = "needs_move"
	Unclaimed          AttentionCode = "unclaimed"
	FromStranger       AttentionCode = "from_stranger"
	MergedUnreleased   AttentionCode = "merged_unreleased"
)

// AttentionCodes lists every code.
var AttentionCodes = []AttentionCode{
	NoVerdict, RunHasFailed, AgentWasDeleted, Overdue, RoundLimit, NoRunner, UnknownParticipant, AuthorSeated, Objection, NeedsMove, Unclaimed,
	FromStranger, MergedUnreleased,
}

// Attention is something that a person should look at. It never votes or moves a task.
type Attention struct {
	Code AttentionCode
	// Member is whom it concerns, if anyone.
	policy.Member
}

// untakenTurn is a turn that an agent has been due to take since a moment.
type untakenTurn struct {
	policy.Member
	since Instant
}

func (s *Status) raise(code AttentionCode, member policy.Member) {
	if !slices.ContainsFunc(s.Attention, func(a Attention) bool { return a.Code == code && a.Participant == member.Participant }) {
		s.Attention = append(s.Attention, Attention{code, member})
	}
}

func (s *Status) collectAttention(t Task, now Instant) {
	s.checkTurns(t, now)
	if t.PullRequest != nil && t.PullRequest.MergedUnreleased {
		s.raise(MergedUnreleased, policy.Member{})
	}
	if t.Ended() || t.StepID == "" {
		return
	}
	s.checkAbsences(t)
	if t.overdueAt() <= now {
		s.raise(Overdue, policy.Member{})
	}
	if t.OnHold && t.AwaitsAdmission() {
		s.raise(FromStranger, policy.Member{})
	} else if t.OnHold {
		s.raise(RoundLimit, policy.Member{})
	}
	if t.Step.IsGate() {
		s.checkGate(t)
	} else {
		s.checkWork(t)
	}
}

// checkTurns finds the turns that ended without doing their job, and those that nobody takes.
func (s *Status) checkTurns(t Task, now Instant) {
	latest := t.Runs.latest()
	for i := range t.Runs {
		switch run := &t.Runs[i]; {
		case latest[run.Member()] != run:
		case run.Claimable() && !run.Holder.Person:
			s.untaken = append(s.untaken, untakenTurn{run.Member(), max(run.QueuedAt, run.RequeuedAt)})
		case run.Status == Failed && t.stillWanted(run):
			s.raise(RunHasFailed, run.Member())
		}
	}
	for _, member := range s.Awaited {
		switch run := latest[member]; {
		case t.PresenceOf(member.Participant) != Present || t.Queued() || t.OnHold:
		case run != nil && run.Status == Finished && t.Ballots.Standing(member.Participant) == nil:
			s.raise(NoVerdict, member)
		// The step does not wake this agent, and nobody has connected it by hand.
		case !member.Person && (run == nil || run.Status == Cancelled) && t.Ballots.Standing(member.Participant) == nil:
			s.untaken = append(s.untaken, untakenTurn{member, t.RoundStartedAt})
		}
	}
	for _, turn := range s.untaken {
		if turn.since.Add(UnclaimedAfter) <= now {
			s.raise(Unclaimed, turn.Member)
		}
	}
	slices.SortStableFunc(s.Attention, func(a, b Attention) int {
		return slices.Index(AttentionCodes, a.Code) - slices.Index(AttentionCodes, b.Code)
	})
}

// stillWanted reports whether a run's holder has its role yet, and has not made up for the run with a verdict.
func (t Task) stillWanted(run *Run) bool {
	voted := run.Role.Decides() && t.Ballots.Standing(run.Holder) != nil
	return !voted && (slices.Contains(t.Roles(run.Holder), run.Role) || t.wakesByName(run.Holder))
}

func (s *Status) checkAbsences(t Task) {
	for _, absence := range t.Absences {
		member := policy.Member{Participant: absence.Who, Role: t.RoleNow(absence.Who)}
		awaited := slices.ContainsFunc(s.Awaited, func(m policy.Member) bool { return m.Participant == absence.Who })
		// One whom only a requirement that is met or skipped names is not missed.
		needed := awaited || t.isRunner(absence.Who) || t.wakesByName(absence.Who) ||
			slices.ContainsFunc(t.rowsOf(absence.Who), func(row policy.Seat) bool { return !row.Named && (row.DecisionRequired || absence.Presence == Deleted) })
		switch {
		case !needed:
		case absence.Presence == Deleted:
			s.raise(AgentWasDeleted, member)
		default:
			s.raise(UnknownParticipant, member)
		}
	}
}

// checkGate says why no verdict that is still to come can take the task out of its gate.
func (s *Status) checkGate(t Task) {
	var blocked []*policy.Result
	if t.hasUnheardRejection() {
		return
	}
	passable, vetoed := false, vetoed(s.Results)
	for i := range s.Results {
		result, exit := &s.Results[i], t.Gating.Guards[i]
		switch {
		case result.Met() && result.IsVeto() == vetoed && (exit.ByHand || exit.To == t.StepID || t.Step.Gate != nil && !t.Unsettled):
			s.raise(NeedsMove, policy.Member{})
			return
		case result.IsVeto():
		case result.NeedsAuthor, result.Objected:
			blocked = append(blocked, result)
		case !result.Reason.Stuck():
			passable = true
		}
	}
	if passable {
		return
	}
	for _, result := range blocked {
		if result.Objected {
			s.raise(Objection, policy.Member{})
		}
		result.EachUnmet(func(leaf *policy.Result) {
			for _, author := range leaf.Authors {
				if leaf.NeedsAuthor {
					s.raise(AuthorSeated, author)
				}
			}
		})
	}
	// Where only a rejection has a guard, it is the runner's turn or a person that takes the task on.
	if len(blocked) == 0 && s.State != policy.Stuck && (len(s.Awaited) == 0 || t.MovesOnTurn()) {
		s.checkWork(t)
	}
}

// MovesOnTurn reports whether the end of the runner's turn takes the task out of its step.
func (t Task) MovesOnTurn() bool {
	return slices.ContainsFunc(t.Gating.Exits, func(exit workflow.Exit) bool { return exit.Requires == nil && !exit.ByHand })
}

// checkWork says why no turn will take the task out of its step.
func (s *Status) checkWork(t Task) {
	asksForNothing := len(t.Gating.Exits)+len(t.Step.Wakes) == 0 && !t.Gating.BehindGate && !t.AwaitsPush()
	turnIsComing := slices.ContainsFunc(t.Runs, func(run Run) bool {
		return run.Status.Open() && (run.Role == policy.Runner || !t.MovesOnTurn())
	})
	explained := slices.ContainsFunc(s.Attention, func(a Attention) bool {
		return a.Code == RoundLimit || a.Code == FromStranger || t.isRunner(a.Participant)
	})
	switch {
	case asksForNothing, s.AwaitsAuthor:
	case t.Runner() == "" && (t.wakes(policy.Runner) || t.MovesOnTurn()):
		s.raise(NoRunner, policy.Member{})
	case !turnIsComing && !explained && !t.Queued():
		s.raise(NeedsMove, policy.Member{})
	}
}
