package task

import (
	"slices"

	"quorate/internal/api"
	"quorate/internal/policy"
)

// attention lists what a person should look at.
func (t Task) attention(now Instant) []api.Attention {
	found := []api.Attention{}
	add := func(code api.AttentionCode, participant string) {
		if item := (api.Attention{Code: code, Participant: participant}); !slices.Contains(found, item) {
			found = append(found, item)
		}
	}
	for _, run := range t.endedWithoutVerdict() {
		if code := t.troubleWith(run); code != "" {
			add(code, run.Holder.ID)
		}
	}
	for _, id := range t.DeletedAgents {
		if !t.Workflow.EndsAt(t.StepID) && len(t.Roles(policy.Agent(id))) > 0 {
			add(api.AgentDeleted, id)
		}
	}
	if t.overdue(now) {
		add(api.Overdue, "")
	}
	if t.OnHold {
		add(api.RoundLimit, "")
	}
	return found
}

// endedWithoutVerdict returns the finished and failed runs, but for the reviews of those who have voted.
// Every snapshot asks, so it takes one pass, however large the panel.
func (t Task) endedWithoutVerdict() (runs []*Run) {
	voted := make(map[policy.Participant]bool, len(t.Ballots))
	for i := range t.Ballots {
		ballot := &t.Ballots[i]
		voted[ballot.Verdict.Decider] = !ballot.Late && (ballot.Verdict.Stance != policy.Neutral || t.understands(policy.Neutral))
	}
	for i := range t.Runs {
		run := &t.Runs[i]
		if ended := run.Status == api.Failed || run.Status == api.Finished; ended && (!run.Role.Decides() || !voted[run.Holder]) {
			runs = append(runs, run)
		}
	}
	return runs
}

// troubleWith reports a turn that ended without doing its job, unless another has been asked for since.
func (t Task) troubleWith(run *Run) api.AttentionCode {
	switch {
	case t.lastRun(run.Holder, run.Role) != run:
		return ""
	case run.Status == api.Failed && t.stillWanted(run):
		return api.RunFailed
	case run.Status == api.Finished && t.owesVerdict(run.Holder, run.Role):
		return api.NoVerdict
	}
	return ""
}

// stillWanted reports whether a run's holder has its role yet, or is one that the step wakes by name.
func (t Task) stillWanted(run *Run) bool {
	return slices.Contains(t.Roles(run.Holder), run.Role) || t.wakesByName(run.Holder)
}

// deadline returns when the round becomes overdue, or 0 for never.
func (t Task) deadline() Instant {
	if t.Step.OverdueSeconds == 0 {
		return 0
	}
	return t.RoundStartedAt.plus(t.Step.OverdueSeconds)
}

func (t Task) overdue(now Instant) bool { return t.deadline() != 0 && t.deadline() <= now }
