package task

import (
	"cmp"
	"slices"
	"strconv"

	"quorate/internal/policy"
	"quorate/internal/workflow"
)

// Upgrade returns a task of format 1 with all that format 2 keeps in a head: its submissions, authors, review and outcome.
// It works them out from the journal, by telling each line to the same rules that keep them for a new task.
// The version function gives the versions of the workflow that the task has run on.
func Upgrade(t Task, journal []*Entry, version func(int) (*workflow.Workflow, error)) (Task, error) {
	r := replay{verdicts: map[string]*policy.Verdict{}, ballots: map[int64]Ballot{}, seats: map[string]policy.Seat{}, flow: t.Workflow,
		Task: Of(&Head{Assignee: t.Assignee}, nil)}
	for _, entry := range slices.Backward(journal) {
		if reassigned := entry.Event(TaskReassigned); reassigned != nil {
			r.Assignee = reassigned.From
		}
	}
	// Each migration names the version that it left, so the one that follows an entry says which version the entry was under.
	flows := make([]*workflow.Workflow, len(journal))
	for i, entry := range slices.Backward(journal) {
		flows[i] = r.flow
		if migrated := entry.Event(TaskMigrated); migrated != nil {
			number, _ := strconv.Atoi(migrated.From) // The rules wrote it.
			flow, err := version(number)
			if err != nil {
				return Task{}, err
			}
			r.flow = flow
		}
	}
	for i, entry := range journal {
		r.read(entry, flows[i])
	}
	t.Head = r.mergeInto(t.clone())
	t.scheduleSweep(t.Status(t.UpdatedAt))
	return t, nil
}

// replay is a task as format 2 would have kept it.
type replay struct {
	Change
	flow     *workflow.Workflow
	verdicts map[string]*policy.Verdict
	// ballots are by journal version, and seats by id.
	ballots map[int64]Ballot
	seats   map[string]policy.Seat
}

func (r *replay) read(entry *Entry, flow *workflow.Workflow) {
	r.Task, r.Entry.Events = Of(r.Head, flow), nil
	r.Version, r.now, r.actor = entry.Version, entry.At, Actor{Participant: entry.Actor}
	for _, event := range entry.Events {
		switch event.Action {
		case TaskCreated:
			r.create(entry, event.To)
		case TaskEdited:
			if event.Reason == "title" {
				r.TitleVersion = r.Version
			} else {
				r.DescriptionVersion = r.Version
			}
			r.workChanged()
			r.addDrafter(entry.Actor)
		case HandoffRecorded:
			r.setHandoff(*event.Handoff)
			r.Work.HandoffGiven = entry.Actor.Person
		case RunFinished:
			if event.Role == policy.Runner {
				r.finishTurn(entry)
			}
		case TaskReassigned:
			r.Assignee = event.To
			r.addAuthor(policy.Agent(r.Runner()))
		case ParticipantAdded, ParticipantClaimed:
			r.seat(entry, event)
		case DecisionRecorded:
			verdict := event.Decision.Verdict
			verdict.RoundAge, r.verdicts[verdict.ID] = entry.At.Sub(r.RoundStartedAt), &verdict
			r.ballots[entry.Version] = Ballot{Verdict: verdict, Void: !r.at(event.Decision.StepID).heardInFormat1(verdict)}
		case TaskMoved:
			r.replayMove(event)
		}
	}
	if entry.Event(TaskCreated) != nil {
		r.Work.GivenRevision = r.Work.Revision
		r.replayArrival(r.Task, ByHand)
	}
	// Format 1 let the title, and a handoff that nobody had begun to review, change at a gate.
	if r.endIfAtEnd(false); r.AtOpenGate() {
		r.submitWork()
	}
}

func (r *replay) create(entry *Entry, stepID string) {
	r.StepID, r.TitleVersion, r.DescriptionVersion = stepID, entry.Version, entry.Version
	r.Task = r.at(stepID)
	r.workChanged()
	r.addAuthor(policy.Agent(r.Runner()))
	r.addDrafter(entry.Actor)
	if r.Gating.BehindGate && !r.Step.IsGate() {
		r.Review.override("", entry.Actor.ID)
	}
}

func (r *replay) finishTurn(entry *Entry) {
	r.Drafters = nil
	if entry.Event(HandoffRecorded) == nil {
		// With no handoff, it cannot fail.
		_ = r.finishWork(Handoff{}, false)
	}
}

// seat goes by who could have given it. The journal does not say what role a key had, so a seat named at creation is
// an admin's only where no other key could have made that request.
func (r *replay) seat(entry *Entry, event Event) {
	created := entry.Event(TaskCreated) != nil
	namesPerson := slices.ContainsFunc(entry.Events, func(e Event) bool { return e.Action == ParticipantAdded && e.Who.Person })
	seat := policy.Seat{ByAdmin: !created || namesPerson || r.Gating.BehindGate}
	seat.ForAuthor = (seat.ByAdmin || event.Reason == string(policy.Auto)) && (r.IsAuthor(event.Who) || created && event.Who == entry.Actor)
	r.seats[event.SeatID] = seat
}

func (r *replay) replayMove(move Event) {
	var result *policy.Result
	if move.Cause == ByQuorum {
		result = &policy.Result{Requirement: &policy.Requirement{}}
		for _, id := range move.DecisionIDs {
			if verdict := r.verdicts[id]; verdict != nil {
				result.Support = append(result.Support, verdict)
			}
		}
		rejected := !slices.ContainsFunc(result.Support, func(v *policy.Verdict) bool { return v.Stance != policy.Reject })
		if rejected && slices.ContainsFunc(r.Gating.Guards, func(exit workflow.Exit) bool { return exit.OnRejection() && exit.To == move.To }) {
			result.Threshold = policy.AnyReject
		}
	}
	target := r.at(move.To)
	r.noteFeedback(move, result, target)
	r.noteReview(move, result, target)
	r.replayArrival(target, move.Cause)
}

func (r *replay) replayArrival(target Task, cause Cause) {
	if target.Step.ID != "" {
		r.beginVisit(target, cause)
		r.endIfAtEnd(cause.byHand())
	}
	if r.Review.ForcedBy() != "" && r.Submission.Number == 0 {
		r.submitWork()
	}
}

func (r *replay) mergeInto(h *Head) *Head {
	h.Work, h.Submission, h.Review, h.End, h.SentBackVersion = r.Work, r.Submission, r.Review, r.End, r.SentBackVersion
	h.Authors, h.Drafters = including(h.Authors, r.Authors...), r.Drafters
	if !h.HasUnsubmittedWork() {
		h.Submission.Texts = h.TextVersions
	}
	for i := range h.Visits {
		visit := &h.Visits[i]
		visit.Count = cmp.Or(find(r.Visits, func(v *Visit) bool { return v.StepID == visit.StepID }), &Visit{}).Count
	}
	for i := range h.Rows {
		row := &h.Rows[i]
		// A row that no line of the trail names is one that an admin confirmed at a later step.
		seat, logged := r.seats[row.ID]
		row.ByAdmin, row.ForAuthor = row.Provenance == policy.Manual && (seat.ByAdmin || !logged), seat.ForAuthor
	}
	for i := range h.Ballots {
		if replayed, found := r.ballots[h.Ballots[i].Version]; found {
			h.Ballots[i].Verdict, h.Ballots[i].Void = replayed.Verdict, replayed.Void
		}
	}
	return h
}

// UpgradeEntry notes whether the verdict in a journal entry of format 1 was counted, which that format did not store.
func (t Task) UpgradeEntry(entry *Entry) {
	if event := entry.Event(DecisionRecorded); event != nil && entry.Format1 {
		event.Decision.NotCounted = event.Decision.Late || !t.at(event.Decision.StepID).heardInFormat1(event.Decision.Verdict)
	}
}

// UpgradeRound does the same for the ballots of a closed round.
func UpgradeRound(round *Round) {
	for i := range round.Ballots {
		ballot := &round.Ballots[i]
		ballot.Void = !slices.ContainsFunc(round.Guards, func(guard Tally) bool {
			return guard.Reason != policy.GuardVariantUnrecognized && heardInFormat1(guard.Role, guard.Threshold, ballot.Verdict)
		})
	}
}

func (t Task) heardInFormat1(verdict policy.Verdict) bool {
	return t.Step.Gate != nil || slices.ContainsFunc(t.Gating.Guards, func(guard workflow.Exit) bool {
		return !guard.Requires.Unrecognized && heardInFormat1(guard.Requires.Panel.Roles[0], guard.Requires.Threshold, verdict)
	})
}

// heardInFormat1 is what a decider was told then, when a guard heard only the role that a verdict was filed under.
func heardInFormat1(role policy.Role, threshold policy.Threshold, verdict policy.Verdict) bool {
	if threshold == policy.AnyReject && verdict.Stance == policy.Reject {
		return verdict.Decider.Person || verdict.Role == role
	}
	return threshold.Recognized() && verdict.SeatID != Unseated && verdict.Role == role && threshold.Understands(verdict.Stance)
}
