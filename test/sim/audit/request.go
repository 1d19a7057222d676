package audit

import (
	"fmt"
	"reflect"
	"time"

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
	HandOff         Kind = "hand off"
	GiveBack        Kind = "give back"
	Wake            Kind = "wake"
	WakeFailed      Kind = "wake failed"
	ClaimSeat       Kind = "claim seat"
	RemoveSeat      Kind = "remove seat"
	Reassign        Kind = "reassign"
	OpenSession     Kind = "open session"
	SetSessionState Kind = "set session state"
	CreateTask      Kind = "create task"
	Edit            Kind = "edit"
	Submit          Kind = "submit"
	Cancel          Kind = "cancel"
	ReadContext     Kind = "read context"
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
	RevokeKey       Kind = "revoke key"
	PutPerson       Kind = "put person"
	PutGroup        Kind = "put group"
	DeleteGroup     Kind = "delete group"
)

// Request is one call of a function, by a client or by the system.
type Request struct {
	Number     int
	Kind       Kind
	Credential string
	Caller     identity.Caller
	// TaskID is set if the request is about exactly one task.
	TaskID string
	// Body is what it sent, as a type of package api, and Who is the one to be seated, assigned or woken, or whose inbox is read.
	Body any
	Who  policy.Participant

	began time.Duration
	found *life
	// seen is the last head read before the first attempt to commit.
	seen    *task.Head
	acted   bool
	landed  *task.Entry
	refusal error
}

// round returns the round that a verdict or a move says it is about, or 0.
func (r *Request) round() int {
	if grant := r.Caller.Grant; grant != nil && grant.RunID != "" {
		return grant.Round
	}
	if move, moves := r.Body.(api.ManualMove); moves {
		return move.Round
	}
	return r.Body.(api.Verdict).Round
}

// Acts notes an attempt to commit.
func (r *Request) Acts() { r.acted = true }

// Begin notes the start of a request.
func (a *Auditor) Begin(r *Request) {
	r.began = a.now()
	if l := a.living(r.TaskID); l != nil && l.createdAt < a.freshFor(r) {
		r.found = l
	}
}

// HeadRead audits a head that the store has just returned. Whatever it caches, that must be the one last committed,
// or the one before it while that commit is half visible.
func (a *Auditor) HeadRead(r *Request, head *task.Head) {
	if r.seen == nil && r.Kind == ReadContext {
		token := a.tokens[r.Credential]
		token.seenVersion = max(token.seenVersion, head.Version)
	}
	if !r.acted {
		r.seen = head
	}
	if l := a.tasks[head.ID]; l != nil {
		lags := head.Version == l.head.Version-1 && a.now() <= l.landedAt+a.bounds.Spread
		// Printing them takes an empty list for none.
		same := reflect.DeepEqual(head, l.head) || fmt.Sprint(head) == fmt.Sprint(l.head)
		a.require(same || lags, OneHistory, "%s was read as %+v, and is %+v", head.ID, head, l.head)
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
	// A session that is not live is looked for after the command, whose commit then holds only what time had brought about.
	onlyTime := r.Kind == SetSessionState && r.landed != nil && r.landed.Event(task.SessionEnded) == nil
	a.require(r.landed == nil || onlyTime, TrueAnswers, "#%d took effect, and was told: %v", r.Number, err)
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
	return l == nil || l.head.FirstVersion != r.seen.FirstVersion
}

// outlived reports whether one task had the request's id from its start until now.
func (a *Auditor) outlived(r *Request) bool { return r.found != nil && r.found == a.living(r.TaskID) }

// checkRequest holds a commit made in a client's name to what that client asked and was told.
func (c *commit) checkRequest() {
	r := c.request
	if r.TaskID == "" {
		return
	}
	c.require(r.landed == nil, TrueAnswers, "#%d took effect twice", r.Number)
	c.require(r.refusal == nil, TrueAnswers, "#%d took effect after it was told: %v", r.Number, r.refusal)
	r.landed = c.entry
	if grant := r.Caller.Grant; grant != nil {
		c.require(c.sessions[grant.SessionID] != nil, TrueAnswers, "#%d acted in a session that had ended", r.Number)
		if grant.RunID != "" {
			c.checkInTime(grant.RunID, grant.Attempt)
		}
	}
}
