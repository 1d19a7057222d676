package audit

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"quorate/internal/api"
	"quorate/internal/api/paging"
	"quorate/internal/base/refusal"
	"quorate/internal/task"
)

// Store reads the log. Tasks' ends are most of it, and are kept apart from the rest.
type Store interface {
	// AuditEntries reads about limit entries of a period, on from a position if there is one. It returns the position of each.
	AuditEntries(ctx context.Context, parts Parts, since, until task.Instant, after string, limit int) (entries []Positioned, more bool, err error)
}

// Parts says which parts of the log to read.
type Parts struct{ Ends, Others bool }

// Positioned is an entry with its place in the log.
type Positioned struct {
	Position string
	*Entry
}

// Page reads a page of the log, oldest first.
func Page(ctx context.Context, store Store, filter api.AuditFilter, page api.Page) (api.AuditLog, error) {
	since, until, err := parsePeriod(filter.Period)
	if err != nil {
		return api.AuditLog{}, err
	}
	action := Action(filter.Action)
	if action != "" && !slices.Contains(Actions, action) {
		return api.AuditLog{}, refusal.Invalid.Errorf("action must be one of %v, not %.40q", Actions, action)
	}
	parts := Parts{Ends: action == "" || action == TaskEnded, Others: action != TaskEnded}
	entries, more, err := paging.Fill("audit", page, func(after string, n int) (rows []paging.Row[api.AuditEntry], more bool, err error) {
		found, more, err := store.AuditEntries(ctx, parts, since, until, after, n)
		for _, entry := range found {
			row := paging.Row[api.AuditEntry]{Position: entry.Position}
			if cmp.Or(action, entry.Action) == entry.Action && cmp.Or(filter.Actor, entry.Actor.ID) == entry.Actor.ID {
				shown, viewErr := entry.view()
				row.Item, err = &shown, cmp.Or(err, viewErr)
			}
			rows = append(rows, row)
		}
		return rows, more, err
	})
	return api.AuditLog{Entries: entries, More: more}, err
}

func parsePeriod(period api.Period) (since, until task.Instant, err error) {
	since, sinceErr := parseMoment("since", period.Since, 0, 0)
	until, untilErr := parseMoment("until", period.Until, 24*time.Hour, math.MaxInt64)
	// A date's last moment is the one before the next day starts.
	last, _ := parseMoment("until", period.Until, 24*time.Hour-time.Microsecond, math.MaxInt64)
	if err = cmp.Or(sinceErr, untilErr); err == nil && last < since {
		err = refusal.Invalid.Errorf("until is before since; swap them")
	}
	return since, until, err
}

// parseMoment reads a time, or a date. For a date it returns the start of that day, plus intoDay.
func parseMoment(name, text string, intoDay time.Duration, ifEmpty task.Instant) (task.Instant, error) {
	if text == "" {
		return ifEmpty, nil
	}
	if day, err := time.Parse(time.DateOnly, text); err == nil {
		return max(task.At(day.Add(intoDay)), 0), nil
	}
	at, err := time.Parse(time.RFC3339, text)
	if err != nil {
		return 0, refusal.Invalid.Errorf("%s must be a date such as 2026-12-01, or a time such as 2026-12-01T09:00:00Z, not %.40q; in a URL, write + as %%2B", name, text)
	}
	return max(task.At(at), 0), nil
}
