package explain

import (
	"fmt"
	"slices"

	"quorate/internal/api"
	"quorate/internal/policy"
)

func (s Situation) stuck() []Finding {
	var findings []Finding
	for _, guard := range s.Task.Quorum.Guards {
		if !guard.Reason.Stuck() {
			continue
		}
		finding := s.stuckGuard(guard)
		if !slices.ContainsFunc(findings, func(other Finding) bool { return other.Text == finding.Text }) {
			findings = append(findings, finding)
		}
	}
	if s.Task.Quorum.ReevaluationBlocked && s.Task.Quorum.State == policy.Stuck {
		findings = append(findings, found("Stuck: it has verdicts, but no session is active, so nothing acts on them.", s.command("reevaluate")))
	}
	return findings
}

func (s Situation) stuckGuard(guard api.Guard) Finding {
	seat := s.command("seat", "--role", string(guard.Role), "--agent", "AGENT")
	seatPerson := s.command("seat", "--role", string(guard.Role), "--user", "PERSON")
	repair := []string{Command("workflow", "push", "FILE"), Command("workflow", "migrate", s.Task.WorkflowID)}
	switch guard.Reason {
	case policy.SlateEmpty:
		return found(fmt.Sprintf("Stuck: this gate needs a verdict, and nobody has a deciding seat as %s.", guard.Role), seat, seatPerson)
	case policy.ThresholdUnsatisfiable:
		return found(fmt.Sprintf("Stuck: the move to %s needs %d approvals, and there are fewer %ss than that.",
			guard.TargetStepID, guard.RequiredCount, guard.Role), seat, seatPerson)
	case policy.ThresholdUnrecognized:
		return found(fmt.Sprintf("Stuck: the move to %s has the threshold %q, which Quorate does not know. Correct the workflow.",
			guard.TargetStepID, guard.Threshold), repair...)
	case policy.GuardVariantUnrecognized:
		return found(fmt.Sprintf("Stuck: the guard on the move to %q is faulty, and never fires. Correct the workflow.", guard.TargetStepID), repair...)
	default:
		return found(fmt.Sprintf("Stuck: the guard on the move to %s could not be evaluated (%s). The server's log has the cause.",
			guard.TargetStepID, guard.Reason), s.command("reevaluate"))
	}
}

// gate words the guards that verdicts can still satisfy.
func (s Situation) gate() []Finding {
	var ahead, back []Finding
	for _, guard := range s.Task.Quorum.Guards {
		switch {
		case guard.Satisfied:
			ahead = append(ahead, found(fmt.Sprintf("The guard on the move to %s is satisfied.", guard.TargetStepID), s.command("reevaluate")))
		case guard.Reason.Stuck():
		case guard.Threshold == policy.AnyReject:
			back = append(back, found(fmt.Sprintf("A rejection by any %s, or by any person, sends it to %s.", guard.Role, guard.TargetStepID)))
		default:
			ahead = append(ahead, found(fmt.Sprintf("It moves to %s when %s: %d of %d so far.",
				guard.TargetStepID, condition(guard), guard.ReceivedCount, guard.RequiredCount)))
		}
	}
	return append(ahead, back...)
}

func condition(guard api.Guard) string {
	switch guard.Threshold {
	case policy.AllApprove:
		return fmt.Sprintf("every %s approves", guard.Role)
	case policy.AllDecide:
		return fmt.Sprintf("every %s has given a verdict", guard.Role)
	case policy.MajorityApprove:
		return fmt.Sprintf("more than half of the %ss approve", guard.Role)
	default:
		return fmt.Sprintf("enough %ss approve", guard.Role)
	}
}
