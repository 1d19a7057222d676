// Package task holds every rule that changes a task, as pure code.
//
// A Head is all that the rules need to know. Apply runs a Command on a copy of it, settles the task,
// and returns a Change: the new head, and a journal Entry that says what happened.
// The engine then commits both, or neither.
//
// The numbers in the cbor tags are the stored format. Never reuse one.
package task

import (
	"slices"
	"time"

	"quorate/internal/policy"
)

// Instant is a time in microseconds since 1970, which is compact and compares with <.
type Instant int64

// At converts a time.
func At(t time.Time) Instant { return Instant(t.UnixMicro()) }

// Time converts back, in UTC.
func (i Instant) Time() time.Time { return time.UnixMicro(int64(i)).UTC() }

// Add returns a later instant.
func (i Instant) Add(d time.Duration) Instant { return i + Instant(d.Microseconds()) }

// Sub returns the time since an earlier instant.
func (i Instant) Sub(earlier Instant) time.Duration {
	return time.Duration(i-earlier) * time.Microsecond
}

// Head is the one small record of a task's present, so that a verdict is one read and one commit whatever the history.
// Free text and closed rounds live in other records, which it names by number.
//
// Every commit replaces it, on condition that its Version is unchanged. A head that has been read may be
// shared between requests, so only Apply changes one, and only a copy. Its size is bounded by the stated limits.
//
// Format 1 also used the numbers 12, 15 and 27.
type Head struct {
	ID string `cbor:"-"`
	// Version counts commits. Each has a journal entry of the same number.
	Version int64  `cbor:"-"`
	StepID  string `cbor:"-"`
	// Format1 means that the stored head is of that format, and needs Upgrade.
	Format1 bool `cbor:"-"`
	// FirstVersion is the version that created the task. It tells apart tasks that had the same id.
	FirstVersion int64 `cbor:"1,keyasint"`
	// A deleted task keeps an empty head, so that versions never repeat under one id.
	Deleted bool `cbor:"2,keyasint,omitempty"`

	WorkflowID      string  `cbor:"3,keyasint,omitempty"`
	WorkflowVersion int     `cbor:"4,keyasint,omitempty"`
	CreatedAt       Instant `cbor:"5,keyasint"`
	UpdatedAt       Instant `cbor:"6,keyasint"`
	// QuietSince is the time of the last line of the trail, if later commits have added none.
	QuietSince Instant `cbor:"41,keyasint,omitempty"`
	// Events counts the lines of the trail.
	Events int64 `cbor:"7,keyasint"`

	TextVersions
	Work       Work       `cbor:"29,keyasint,omitzero"`
	Submission Submission `cbor:"30,keyasint,omitzero"`
	Review     Review     `cbor:"31,keyasint,omitzero"`
	End        End        `cbor:"32,keyasint,omitzero"`
	Labels     []string   `cbor:"33,keyasint,omitempty"`
	// LabelsEver are all that the task has had, folded, since taking one off must not lift a requirement.
	LabelsEver []string `cbor:"34,keyasint,omitempty"`

	// PullRequest is set if the task gates one.
	PullRequest *PullRequest `cbor:"60,keyasint,omitempty"`
	// Requester is the agent that asked for the approval, if one did.
	Requester string               `cbor:"51,keyasint,omitempty"`
	Assignee  string               `cbor:"11,keyasint,omitempty"`
	Authors   []policy.Participant `cbor:"35,keyasint,omitempty"`
	// UnprovenAuthors are not known to have done any of the work: a user has assigned them, or a commit names them.
	UnprovenAuthors []policy.Participant `cbor:"52,keyasint,omitempty"`
	// Drafters have created or edited the task since a runner last finished a turn. At a gate they become authors.
	Drafters []policy.Participant `cbor:"36,keyasint,omitempty"`
	Rows     []policy.Seat        `cbor:"13,keyasint,omitempty"`
	Masks    []Mask               `cbor:"14,keyasint,omitempty"`
	Absences []Absence            `cbor:"37,keyasint,omitempty"`
	Sessions []Session            `cbor:"16,keyasint,omitempty"`
	// UnfiledSessions have ended, and wait for a commit that has room to store them apart.
	UnfiledSessions []Session `cbor:"38,keyasint,omitempty"`
	Visits          []Visit   `cbor:"17,keyasint,omitempty"`

	Round          int     `cbor:"18,keyasint,omitempty"`
	RoundStartedAt Instant `cbor:"19,keyasint,omitempty"`
	// RoundVersions has, for each of the first rounds, the version that last wrote its record, or 0 if that is not known.
	RoundVersions []int64 `cbor:"53,keyasint,omitempty"`
	Ballots       Ballots `cbor:"20,keyasint,omitempty"`
	Runs          Runs    `cbor:"21,keyasint,omitempty"`
	// GroupSizes is for policy.Round, so that a snapshot reads no group.
	GroupSizes []int `cbor:"39,keyasint,omitempty"`
	// Place is set at a step with a WIP limit.
	Place Place `cbor:"22,keyasint,omitzero"`
	// OnHold means that the round is past max_rounds or has a stranger's commit, and its runs wait for a person to ask.
	OnHold bool `cbor:"23,keyasint,omitempty"`
	// FeedbackRound is the round whose rejections sent the task back.
	FeedbackRound int `cbor:"24,keyasint,omitempty"`
	// SentBackVersion is the commit in which a person moved the task back, with a reason.
	SentBackVersion int64 `cbor:"40,keyasint,omitempty"`
	// Unsettled means that a commit could not finish acting on the guards.
	Unsettled bool `cbor:"25,keyasint,omitempty"`

	// Alerts are the troubles that the trail has reported, so that each is reported once.
	Alerts []string `cbor:"26,keyasint,omitempty"`
	// SweepAt is when the sweep should next look at the task, or 0.
	SweepAt Instant `cbor:"50,keyasint,omitempty"`
	// ListingDigest is a hash of the listings, which spares most commits the work of comparing them.
	ListingDigest uint64 `cbor:"28,keyasint,omitempty"`
}

// Exists reports whether the head is that of a task, and not of an id that is free.
func (h *Head) Exists() bool { return h.Version > 0 && !h.Deleted }

// clone copies the slices that rules change in place. The others are only ever replaced.
func (h *Head) clone() *Head {
	c := *h
	c.UnprovenAuthors = slices.Clone(h.UnprovenAuthors)
	c.Authors, c.Drafters, c.Absences = slices.Clone(h.Authors), slices.Clone(h.Drafters), slices.Clone(h.Absences)
	c.Rows, c.Masks, c.Visits = slices.Clone(h.Rows), slices.Clone(h.Masks), slices.Clone(h.Visits)
	c.Sessions, c.UnfiledSessions = slices.Clone(h.Sessions), slices.Clone(h.UnfiledSessions)
	c.Ballots, c.Runs, c.Review.Unpassed = slices.Clone(h.Ballots), slices.Clone(h.Runs), slices.Clone(h.Review.Unpassed)
	c.PullRequest, c.RoundVersions = h.PullRequest.clone(), slices.Clone(h.RoundVersions)
	return &c
}
