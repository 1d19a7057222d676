// Package task holds every rule that changes a task, as pure code.
//
// A Head is all that the rules need to know. A command is a method of Change:
// it edits a copy of the head and writes up what it did in a journal Entry.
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

func (i Instant) plus(seconds float64) Instant { return i + Instant(seconds*1e6) }

// Head is the one small record of a task's present. Free text and history live elsewhere.
type Head struct {
	ID string `cbor:"-"`
	// Version counts commits. Each has a journal entry of the same number.
	Version int64  `cbor:"-"`
	StepID  string `cbor:"-"`
	// Born is the version that created the task. It tells apart tasks that had the same id.
	Born int64 `cbor:"1,keyasint"`
	// A deleted task keeps an empty head, so that versions never repeat under one id.
	Deleted bool `cbor:"2,keyasint,omitempty"`

	WorkflowID      string  `cbor:"3,keyasint,omitempty"`
	WorkflowVersion int     `cbor:"4,keyasint,omitempty"`
	CreatedAt       Instant `cbor:"5,keyasint"`
	UpdatedAt       Instant `cbor:"6,keyasint"`
	// Events counts the lines of the audit trail.
	Events int64 `cbor:"7,keyasint"`

	// Each text is named by the version that wrote it, or 0.
	TitleAt       int64 `cbor:"8,keyasint,omitempty"`
	DescriptionAt int64 `cbor:"9,keyasint,omitempty"`
	HandoffAt     int64 `cbor:"10,keyasint,omitempty"`

	Assignee string `cbor:"11,keyasint,omitempty"`
	// Authors have been the runner.
	Authors       []string      `cbor:"12,keyasint,omitempty"`
	Rows          []policy.Seat `cbor:"13,keyasint,omitempty"`
	Masks         []Mask        `cbor:"14,keyasint,omitempty"`
	DeletedAgents []string      `cbor:"15,keyasint,omitempty"`
	Sessions      []Session     `cbor:"16,keyasint,omitempty"`
	Visits        []Visit       `cbor:"17,keyasint,omitempty"`

	Round          int     `cbor:"18,keyasint,omitempty"`
	RoundStartedAt Instant `cbor:"19,keyasint,omitempty"`
	Ballots        Ballots `cbor:"20,keyasint,omitempty"`
	Runs           []Run   `cbor:"21,keyasint,omitempty"`
	// Place is set at a step with a WIP limit.
	Place Place `cbor:"22,keyasint,omitzero"`
	// OnHold means that the round is past max_rounds, and its runs wait for a person to ask.
	OnHold bool `cbor:"23,keyasint,omitempty"`
	// FeedbackRound is the round whose rejections sent the task back.
	FeedbackRound int `cbor:"24,keyasint,omitempty"`
	// Unsettled means that a commit could not finish evaluating the guards.
	Unsettled bool `cbor:"25,keyasint,omitempty"`

	// Alerts are the troubles that the trail has reported, so that each is reported once.
	Alerts []string `cbor:"26,keyasint,omitempty"`
	// ListedAt is the last version that changed the task's listings, and ListingDigest their hash.
	ListedAt      int64  `cbor:"27,keyasint,omitempty"`
	ListingDigest uint64 `cbor:"28,keyasint,omitempty"`
}

// Mask hides a template seat from one task.
type Mask struct {
	Role   policy.Role        `cbor:"1,keyasint"`
	Holder policy.Participant `cbor:"2,keyasint"`
}

// Visit counts a task's arrivals at a step.
type Visit struct {
	StepID    string `cbor:"1,keyasint"`
	Count     int    `cbor:"2,keyasint"`
	LastRound int    `cbor:"3,keyasint"`
}

// Exists reports whether the head is that of a task, and not of an id that is free.
func (h *Head) Exists() bool { return h.Version > 0 && !h.Deleted }

func (h *Head) clone() *Head {
	c := *h
	c.Authors, c.DeletedAgents, c.Alerts = slices.Clone(h.Authors), slices.Clone(h.DeletedAgents), slices.Clone(h.Alerts)
	c.Rows, c.Masks, c.Visits = slices.Clone(h.Rows), slices.Clone(h.Masks), slices.Clone(h.Visits)
	c.Sessions, c.Ballots, c.Runs = slices.Clone(h.Sessions), slices.Clone(h.Ballots), slices.Clone(h.Runs)
	return &c
}
