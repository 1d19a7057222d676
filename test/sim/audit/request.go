package audit

import (
	"bytes"
	"time"

	"github.com/fxamacker/cbor/v2"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/internal/identity"
	"quorate/internal/policy"
	"quorate/internal/task"
)

// Kind is what a client asks for. The system's own work has none.
type Kind string

// The kinds of request.
const (
	Vote            Kind = "vote"
	ClaimRun        Kind = "claim run"
	Heartbeat       Kind = "heartbeat"
	FinishTurn      Kind = "finish turn"
	FailTurn        Kind = "fail turn"
	Wake            Kind = "wake"
	ClaimSeat       Kind = "claim seat"
	RemoveSeat      Kind = "remove seat"
	Reassign        Kind = "reassign"
	OpenSession     Kind = "open session"
	SetSessionState Kind = "set session state"
	CreateTask      Kind = "create task"
	ReadTask        Kind = "read task"
	ReadTrail       Kind = "read trail"
	ReadInbox       Kind = "read inbox"
	Move            Kind = "move"
	Reevaluate      Kind = "reevaluate"
	DeleteTask      Kind = "delete task"
	PushWorkflow    Kind = "push workflow"
	Migrate         Kind = "migrate"
	AddAgent        Kind = "add agent"
	CreateKey       Kind = "create key"
	DeleteAgent     Kind = "delete agent"
)

// Request is one call of a function, by a client or by the system.
type Request struct {
	Number int
	Kind   Kind
	Caller identity.Caller
	// TaskID is set if the request is about exactly one task.
	TaskID string
	// Verdict is for a vote, and Who is the one to be seated or assigned, or whose inbox is read.
	Verdict api.Verdict
	Who     policy.Participant

	began time.Duration
	found *life
	// seen is the last head read before the first attempt to commit.
	seen    *task.Head
	acted   bool
	landed  *task.Entry
	refusal error
}

// Acts notes an attempt to commit.
func (r *Request) Acts() { r.acted = true }

// Begin notes the start of a request.
func (a *Auditor) Begin(r *Request) { r.began, r.found = a.now(), a.living(r.TaskID) }

// HeadRead audits a head that the store has just returned. Whatever it caches, that must be the one last committed.
func (a *Auditor) HeadRead(r *Request, head *task.Head) {
	if !r.acted {
		r.seen = head
	}
	if l := a.tasks[head.ID]; l != nil {
		same := head.Version == l.head.Version && head.StepID == l.head.StepID && bytes.Equal(must(cbor.Marshal(head)), l.encoded)
		a.require(same, OneHistory, "%s was read as %+v, and is %+v", head.ID, head, l.head)
	}
}

// Unexplained reports an error that no injected fault accounts for.
func (a *Auditor) Unexplained(err error) { a.require(false, OnlyFaults, "%v", err) }

// Answered audits what a client was told. Only "unavailable" leaves it open whether anything changed.
func (a *Auditor) Answered(r *Request, err error) {
	if err == nil || refusal.Unavailable.Is(err) {
		return
	}
	r.refusal = err
	a.require(!refusal.Internal.Is(err), OnlyFaults, "#%d met an internal error: %v", r.Number, err)
	a.require(r.landed == nil, TrueAnswers, "#%d took effect, and was told: %v", r.Number, err)
	a.require(!refusal.NotFound.Is(err) || r.Kind == SetSessionState || !a.outlived(r), TrueAnswers, "#%d was told of a task that exists: %v", r.Number, err)
}

// TaskShown audits a view of a task.
func (a *Auditor) TaskShown(r *Request, view api.Task) {
	a.require(view.Title != "" || a.deletedSinceSeen(r), TrueAnswers, "#%d was shown %s without its title", r.Number, view.ID)
}

// TrailShown audits the first page of a task's audit trail.
func (a *Auditor) TrailShown(r *Request, lines []api.Activity) {
	whole := len(lines) == 0 || lines[len(lines)-1].Seq == int64(len(lines))
	a.require(whole || a.deletedSinceSeen(r), TrueAnswers, "#%d was shown the trail of %s with a gap in it", r.Number, r.TaskID)
}

func (a *Auditor) deletedSinceSeen(r *Request) bool {
	l := a.living(r.TaskID)
	return l == nil || l.head.Born != r.seen.Born
}

// outlived reports whether one task had the request's id from its start until now.
func (a *Auditor) outlived(r *Request) bool { return r.found != nil && r.found == a.living(r.TaskID) }

// checkRequest holds a commit made in a client's name to what that client asked and was told.
func (c *commit) checkRequest() {
	r := c.request
	if r.TaskID == "" || c.entry.Actor.ID == "" {
		return
	}
	c.require(r.landed == nil, TrueAnswers, "#%d took effect twice", r.Number)
	c.require(r.refusal == nil, TrueAnswers, "#%d took effect after it was told: %v", r.Number, r.refusal)
	r.landed = c.entry
	if grant := r.Caller.Grant; grant != nil {
		c.require(c.sessions[grant.SessionID] != nil, TrueAnswers, "#%d acted in a session that had ended", r.Number)
		c.require(grant.RunID == "" || !c.attempt(grant.RunID, grant.Attempt).lapsed, OneWorker, "#%d acted under a lease that had lapsed", r.Number)
	}
}
