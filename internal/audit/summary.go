package audit

import (
	"cmp"
	"slices"
	"time"

	"quorate/internal/api"
	"quorate/internal/policy"
	"quorate/internal/task"
)

// These keep a summary within one record, whatever the history.
const (
	maxReviewers = 400
	maxTimes     = 20
)

// Summary is all that a report needs of one task, from its creation or reopening to its end.
type Summary struct {
	WorkflowID string        `cbor:"1,keyasint,omitempty"`
	Outcome    task.Outcome  `cbor:"2,keyasint"`
	Took       time.Duration `cbor:"3,keyasint"`
	SentBack   int           `cbor:"4,keyasint,omitempty"`
	Reviewers  []*Reviewer   `cbor:"5,keyasint,omitempty"`
}

// Reviewer sums up one decider's verdicts that were counted.
type Reviewer struct {
	Who        policy.Participant `cbor:"1,keyasint"`
	Verdicts   int                `cbor:"2,keyasint"`
	Approvals  int                `cbor:"3,keyasint,omitempty"`
	Overturned int                `cbor:"4,keyasint,omitempty"`
	// Times are how long its first verdicts took.
	Times []time.Duration `cbor:"5,keyasint,omitempty"`
}

// Ends reads a task's journal, and gathers an entry for each time that the task ended.
// Those entries are written from the stream, so that the verdict which ends a task costs no more than another.
type Ends struct {
	// Title is the title that the task was created with.
	Title   string
	Entries []*Entry

	summary        Summary
	since, roundAt task.Instant
	// approvals are those of the present work that nobody has yet gone against.
	approvals  map[policy.Participant]int
	keys       map[policy.Participant]string
	rejections map[string]bool
}

// Read takes the next entry of the journal.
func (e *Ends) Read(entry *task.Entry) {
	if e.keys == nil {
		e.approvals, e.keys, e.rejections = map[policy.Participant]int{}, map[policy.Participant]string{}, map[string]bool{}
	}
	for i := range entry.Events {
		switch event := &entry.Events[i]; event.Action {
		case task.TaskCreated, task.TaskMoved, task.TaskSubmitted:
			e.since, e.roundAt = cmp.Or(e.since, entry.At), entry.At
			if len(event.DecisionIDs) > 0 && !slices.ContainsFunc(event.DecisionIDs, func(id string) bool { return !e.rejections[id] }) {
				e.summary.SentBack++
			}
		case task.DecisionRecorded:
			e.count(entry, event.Decision)
		case task.TaskEnded:
			e.End(entry, event)
		case task.TaskEdited:
			if event.Reason == "title" {
				e.Title = cmp.Or(event.To, e.Title)
			}
		}
		if entry.Events[i].ChangesWork() {
			clear(e.approvals)
		}
	}
}

func (e *Ends) count(entry *task.Entry, decision *task.Decision) {
	if decision.NotCounted {
		return
	}
	who := decision.Verdict.Decider
	reviewer := e.reviewer(who)
	if reviewer.Verdicts++; len(reviewer.Times) < maxTimes {
		reviewer.Times = append(reviewer.Times, entry.At.Sub(e.roundAt).Round(time.Millisecond))
	}
	switch decision.Verdict.Stance {
	case policy.Approve:
		reviewer.Approvals++
		e.approvals[who]++
		e.keys[who] = entry.KeyID
	case policy.Reject:
		// One who goes back on an approval has not been caught out by another.
		delete(e.approvals, who)
		for approver, times := range e.approvals {
			e.reviewer(approver).Overturned += times
		}
		clear(e.approvals)
		e.rejections[decision.Verdict.ID] = true
	}
}

func (e *Ends) reviewer(who policy.Participant) *Reviewer {
	if at := slices.IndexFunc(e.summary.Reviewers, func(r *Reviewer) bool { return r.Who == who }); at >= 0 {
		return e.summary.Reviewers[at]
	}
	reviewer := &Reviewer{Who: who}
	if len(e.summary.Reviewers) < maxReviewers {
		e.summary.Reviewers = append(e.summary.Reviewers, reviewer)
	}
	return reviewer
}

// End notes that the task ended in the entry that was read last.
func (e *Ends) End(entry *task.Entry, end *task.Event) {
	details := api.AuditDetails{
		Title: e.Title, WorkflowID: entry.WorkflowID, WorkflowVersion: end.WorkflowVersion,
		Outcome: api.Outcome(end.Outcome), Revision: end.Revision, Reason: end.Reason, OverriddenBy: end.Who.ID,
	}
	for _, who := range end.ApprovedBy {
		details.ApprovedBy = append(details.ApprovedBy, who.ID)
		details.Approvals = append(details.Approvals, api.AuditApproval{Party: api.PartyOf(who), KeyID: e.keys[who]})
	}
	summary := e.summary
	summary.WorkflowID, summary.Outcome, summary.Took = entry.WorkflowID, end.Outcome, entry.At.Sub(cmp.Or(e.since, entry.At))
	line := ofTask(entry, TaskEnded, details)
	line.Summary = &summary
	e.Entries, e.summary, e.since = append(e.Entries, line), Summary{}, 0
	clear(e.approvals)
}
