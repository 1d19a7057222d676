package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"quorate/internal/api"
)

func (s Situation) attention() []Finding {
	var findings []Finding
	for _, item := range s.Task.Quorum.Attention {
		finding := s.attend(item)
		finding.Text = "Needs attention: " + finding.Text
		findings = append(findings, finding)
	}
	return findings
}

func (s Situation) attend(item api.Attention) Finding {
	who := item.Participant
	switch item.Code {
	case api.NoVerdict:
		return found(who+" ended its turn without a verdict.", s.wake(who))
	case api.RunFailed:
		return found("the run of "+who+" failed. Its worker's log has the cause.", s.wake(who))
	case api.AgentDeleted:
		return found("agent "+who+" has been deleted, and still has a part in this task.", s.replacements(who)...)
	case api.RoundLimit:
		next := s.Task.Runner
		if waiting := s.Task.Quorum.WaitingOn; len(waiting) > 0 && waiting[0].Type == "agent" {
			next = waiting[0].Participant
		}
		return found("it has entered this step more often than max_rounds allows, so nobody is woken until a person asks.", s.wake(cmp.Or(next, "AGENT")))
	case api.Overdue:
		return found("this round has been open for longer than overdue_after.")
	default:
		return found(string(item.Code) + " " + who)
	}
}

func (s Situation) wake(agent string) string { return s.command("wake", "--agent", agent) }

func (s Situation) replacements(agent string) []string {
	var remedies []string
	if agent == s.Task.Runner {
		remedies = append(remedies, s.command("reassign", "--agent", "AGENT"))
	}
	for _, seat := range s.Task.Seats {
		if seat.AgentID == agent {
			remedies = append(remedies, s.command("seat", "--role", string(seat.Role), "--agent", "AGENT", "--replaces", agent),
				s.command("unseat", "--role", string(seat.Role), "--agent", agent))
		}
	}
	return remedies
}

func (s Situation) queue() []Finding {
	if !s.Task.Queued {
		return nil
	}
	return []Finding{found("It waits for room under this step's wip_limit, and is admitted in its turn as other tasks leave.",
		Command("task", "list", "--workflow", s.Task.WorkflowID, "--step", s.Task.StepID))}
}

func (s Situation) awaited() []Finding {
	var findings []Finding
	round := strconv.Itoa(s.Task.Round)
	for _, awaited := range s.Task.Quorum.WaitingOn {
		who := awaited.Participant
		switch run := s.openRun(who); {
		case awaited.Type == "user":
			findings = append(findings, found(fmt.Sprintf("Waiting for %s, a person, to decide as %s.", who, awaited.Role),
				s.command("approve", "--round", round), s.command("request-changes", "--round", round, "--comment", "REASON")))
		case run != nil:
			findings = append(findings, s.turn(*run))
		case !s.held(who):
			findings = append(findings, found(fmt.Sprintf("Waiting for %s (%s), which has no open run.", who, awaited.Role), s.wake(who)))
		}
	}
	return findings
}

// otherRuns covers the agents that have a turn and owe no verdict, such as the runner.
func (s Situation) otherRuns() []Finding {
	var findings []Finding
	for _, run := range s.Runs {
		awaited := slices.ContainsFunc(s.Task.Quorum.WaitingOn, func(a api.Awaited) bool { return a.Participant == run.AgentID })
		if run.Status.Open() && run.AgentID != "" && !awaited {
			findings = append(findings, s.turn(run))
		}
	}
	return findings
}

func (s Situation) turn(run api.Run) Finding {
	if run.Status == api.Held {
		return found(fmt.Sprintf("%s (%s) is taking its turn.", run.AgentID, run.Role))
	}
	return found(fmt.Sprintf("Waiting for %s (%s): no worker has claimed its run. Start one with that agent's key.", run.AgentID, run.Role),
		"QUORATE_KEY=KEY quorate work -- COMMAND")
}

func (s Situation) openRun(agent string) *api.Run {
	if at := slices.IndexFunc(s.Runs, func(run api.Run) bool { return run.AgentID == agent && run.Status.Open() }); at >= 0 {
		return &s.Runs[at]
	}
	return nil
}

// held reports whether another finding already says why an agent has no run.
func (s Situation) held(agent string) bool {
	return s.Task.Queued || slices.ContainsFunc(s.Task.Quorum.Attention, func(item api.Attention) bool {
		return item.Participant == agent || item.Code == api.RoundLimit
	})
}
