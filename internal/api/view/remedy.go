package view

import (
	"slices"

	"quorate/internal/api"
	"quorate/internal/policy"
	"quorate/internal/task"
)

// Each of these returns its remedy only if the viewer may make the request, and the rules would carry it out.

func offer(works bool, remedy api.Remedy) []api.Remedy {
	if !works {
		return nil
	}
	return []api.Remedy{remedy}
}

func (v Viewer) edits() bool { return v.Role == api.UserRole || v.Admin }

// votesNow is false of a run token whose round is over.
func (e *explanation) votesNow() bool {
	token := e.viewer.Token
	return e.viewer.MayVote && (token == nil || token.RunID == "" || token.Round == e.Round)
}

func (e *explanation) approve() []api.Remedy {
	awaited := e.votesNow() && e.Awaits(e.status, e.viewer.Participant, e.viewer.Groups)
	return offer(awaited, api.Remedy{Action: api.RemedyApprove, Label: "Approve"})
}

func (e *explanation) approveAfterAll() []api.Remedy {
	return offer(e.votesNow() && e.MayApproveAfterAll(e.viewer.Participant), api.Remedy{Action: api.RemedyApprove, Label: "Approve after all"})
}

// judgeAgain is for a pull request's commit that was sent back.
func (e *explanation) judgeAgain() []api.Remedy {
	if gate := e.Workflow.FirstGate(); gate != nil {
		return append(e.approveAfterAll(), e.moves(gate.ID)...)
	}
	return nil
}

func (e *explanation) requestChanges(veto *policy.Result) []api.Remedy {
	isViewer := func(m policy.Member) bool { return m.Participant == e.viewer.Participant }
	heard := e.viewer.Person || slices.ContainsFunc(veto.Eligible, isViewer) || slices.ContainsFunc(veto.Authors, isViewer)
	return offer(e.votesNow() && heard, api.Remedy{Action: api.RemedyRequestChanges, Label: "Request changes"})
}

// object is for a gate with no guard for rejections, where one counts only as a seat's refusal to approve.
func (e *explanation) object() []api.Remedy {
	seated := false
	for i := range e.status.Results {
		result := &e.status.Results[i]
		if result.IsVeto() {
			return nil
		}
		seated = seated || slices.ContainsFunc(result.Eligible, func(m policy.Member) bool { return m.Participant == e.viewer.Participant })
	}
	return offer(e.votesNow() && seated, api.Remedy{Action: api.RemedyRequestChanges, Label: "Request changes"})
}

func (e *explanation) submit() []api.Remedy {
	return offer(e.viewer.edits() && e.Workflow.FirstGate() != nil && e.PullRequest == nil && e.Requester == "", api.Remedy{Action: api.RemedySubmit, Label: "Submit new work"})
}

func (e *explanation) cancel() []api.Remedy {
	return offer(e.viewer.edits() && !e.Ended(), api.Remedy{Action: api.RemedyCancel, Label: "Cancel the task"})
}

func (e *explanation) reassign() []api.Remedy {
	return offer(e.viewer.edits(), api.Remedy{Action: api.RemedyReassign, Label: "Assign an agent"})
}

func (e *explanation) reevaluate() []api.Remedy {
	return offer(e.viewer.edits(), api.Remedy{Action: api.RemedyReevaluate, Label: "Act on the verdicts"})
}

func (e *explanation) forUnmeetable(r *policy.Result) (remedies []api.Remedy) {
	switch r.Reason {
	case policy.ThresholdUnrecognized, policy.GuardVariantUnrecognized:
		return offer(e.viewer.Admin, api.Remedy{Action: api.RemedyMigrate, Label: "Push a mended workflow, and migrate"})
	case policy.SlateEmpty, policy.ThresholdUnsatisfiable:
	default:
		return e.reevaluate()
	}
	for _, role := range r.Panel.Roles {
		remedies = append(remedies, offer(e.viewer.Admin, api.Remedy{Action: api.RemedySeat, Label: "Seat one more " + string(role), Role: role})...)
	}
	for _, group := range r.Groups {
		remedies = append(remedies, offer(e.viewer.Admin, api.Remedy{Action: api.RemedyEditGroup, Label: "Add members to " + group, Group: group})...)
	}
	return remedies
}

func (e *explanation) wake(who policy.Participant) []api.Remedy {
	if !e.viewer.edits() || e.PresenceOf(who) != task.Present || e.MayWake(who) != nil {
		return nil
	}
	last := e.Runs.Last(policy.Member{Participant: who, Role: e.RoleNow(who)})
	return offer(last == nil || !last.Status.Open(), api.Remedy{Action: api.RemedyWake, Label: "Wake " + who.ID, Party: api.PartyOf(who)})
}

// wakeRunner helps only where the runner's turn can move the task.
func (e *explanation) wakeRunner() []api.Remedy {
	if e.Runner() == "" || !e.MovesOnTurn() {
		return nil
	}
	return e.wake(policy.Agent(e.Runner()))
}

// wakeAnyone lifts the hold of max_rounds.
func (e *explanation) wakeAnyone() []api.Remedy {
	for _, member := range e.status.Awaited {
		if remedy := e.wake(member.Participant); remedy != nil {
			return remedy
		}
	}
	if e.Runner() == "" {
		return nil
	}
	return e.wake(policy.Agent(e.Runner()))
}

// wakeIdle is for the awaited agents that the step does not wake itself.
func (e *explanation) wakeIdle() (remedies []api.Remedy) {
	if !e.viewer.edits() || e.OnHold || len(e.Runs) >= len(e.status.Awaited) {
		return nil
	}
	for _, member := range e.status.Awaited {
		if !member.Person && len(remedies) < maxListed && e.Runs.Last(member) == nil {
			remedies = append(remedies, e.wake(member.Participant)...)
		}
	}
	return remedies
}

func (e *explanation) startWorker(member policy.Member) []api.Remedy {
	last := e.Runs.Last(member)
	canGetKey := e.viewer.Admin || e.viewer.Participant == member.Participant && e.viewer.Token == nil
	return offer(canGetKey && last != nil && last.Status == task.Queued && e.PresenceOf(member.Participant) == task.Present,
		api.Remedy{Action: api.RemedyStartWorker, Label: "Start a worker for " + member.ID, Party: api.PartyOf(member.Participant)})
}

// replace puts someone else in a member's place: by reassigning, or by a seat that is taken over or, if others remain, removed.
func (e *explanation) replace(member policy.Member) []api.Remedy {
	if member.Role == policy.Runner {
		return e.reassign()
	}
	seat := e.SeatOf(member)
	if seat == nil || !e.viewer.edits() || e.viewer.MaySeat(member.Role) != nil {
		return nil
	}
	party := api.PartyOf(member.Participant)
	return slices.Concat(
		offer(e.MayReplace(*seat), api.Remedy{Action: api.RemedyReplace, Label: "Replace " + member.ID, Party: party, Role: member.Role}),
		offer(e.canSpare(member), api.Remedy{Action: api.RemedyUnseat, Label: "Remove " + member.ID, Party: party, Role: member.Role}))
}

// canSpare reports whether the requirements that are still to be met could be met without a member.
func (e *explanation) canSpare(member policy.Member) bool {
	spare := true
	for i := range e.status.Results {
		e.status.Results[i].EachUnmet(func(leaf *policy.Result) {
			panel := slices.Concat(leaf.Eligible, leaf.Authors)
			if !leaf.IsVeto() && len(leaf.Groups) == 0 && slices.Contains(panel, member) {
				spare = spare && len(panel) > 1 && leaf.Threshold.Needs(len(panel)-1) < len(panel)
			}
		})
	}
	return spare
}

func (e *explanation) replaceEverywhere(who policy.Participant) (remedies []api.Remedy) {
	for _, role := range e.Roles(who) {
		remedies = append(remedies, e.replace(policy.Member{Participant: who, Role: role})...)
	}
	return remedies
}

func (e *explanation) allowAuthor(member policy.Member) []api.Remedy {
	return offer(e.viewer.Admin, api.Remedy{Action: api.RemedySeat, Label: "Let " + member.ID + " approve all the same", Party: api.PartyOf(member.Participant), Role: member.Role})
}

// restore lets someone of this id take part.
func (e *explanation) restore(who policy.Participant) []api.Remedy {
	remedy := api.Remedy{Action: api.RemedyCreateKey, Label: "Create a key for " + who.ID, Party: api.PartyOf(who)}
	if !who.Person {
		remedy.Action, remedy.Label = api.RemedyAddAgent, "Register "+who.ID
	} else if e.PresenceOf(who) == task.Disabled {
		remedy.Action, remedy.Label = api.RemedyEnablePerson, "Enable "+who.ID
	}
	return offer(e.viewer.Admin, remedy)
}

// moveOn offers the exits that a person may take, or else the next step.
func (e *explanation) moveOn() []api.Remedy {
	var targets []string
	for i := range e.status.Results {
		if result := &e.status.Results[i]; result.Met() || e.NobodyIsAsked(result) {
			targets = append(targets, e.Gating.Guards[i].To)
		}
	}
	for _, exit := range e.Gating.Exits {
		if exit.Requires == nil {
			targets = append(targets, exit.To)
		}
	}
	if next := e.Workflow.Position(e.StepID) + 1; len(targets) == 0 && next < len(e.Workflow.Steps) {
		targets = append(targets, e.Workflow.Steps[next].ID)
	}
	return e.moves(targets...)
}

// moveBack offers the nearest earlier step that is no gate.
func (e *explanation) moveBack() []api.Remedy {
	for at := e.Workflow.Position(e.StepID) - 1; at >= 0; at-- {
		if step := &e.Workflow.Steps[at]; !step.IsGate() && !e.Workflow.Gating(step.ID).BehindGate {
			return e.moves(step.ID)
		}
	}
	return nil
}

func (e *explanation) moves(targets ...string) (remedies []api.Remedy) {
	if !e.viewer.edits() {
		return nil
	}
	for _, move := range e.PossibleMoves(e.viewer.Actor) {
		if slices.Contains(targets, move.StepID) {
			remedies = append(remedies, api.Remedy{Action: api.RemedyMove, Label: "Move to " + stepName(e.Task, move.StepID), StepID: move.StepID, Override: move.Override})
		}
	}
	return remedies
}
