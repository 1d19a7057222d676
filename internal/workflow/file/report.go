package file

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"quorate/internal/base/refusal"
)

const (
	maxListed    = 100
	maxInMessage = 3
)

// findings is a bounded list that still counts what it leaves out.
type findings struct {
	listed []refusal.Problem
	count  int
}

func (f *findings) add(n *node, message string) {
	if f.count++; len(f.listed) == maxListed {
		return
	}
	problem := refusal.Problem{Message: message}
	if n != nil {
		problem.Line = n.line
	}
	f.listed = append(f.listed, problem)
}

// lines sorts the list, and words its first entries.
func (f *findings) lines(limit int) []string {
	slices.SortStableFunc(f.listed, func(a, b refusal.Problem) int { return cmp.Compare(a.Line, b.Line) })
	var lines []string
	for _, problem := range f.listed[:min(limit, len(f.listed))] {
		if problem.Line > 0 {
			problem.Message = fmt.Sprintf("line %d: %s", problem.Line, problem.Message)
		}
		lines = append(lines, problem.Message)
	}
	if rest := f.count - len(lines); rest > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", rest))
	}
	return lines
}

// report gathers all that is wrong with one file.
type report struct {
	force            bool
	tooLarge         bool
	faults, warnings findings
	losses           []*loss
}

func (r *report) refused() bool { return r.faults.count > 0 }

// full reports whether further advice may go unread, and so is not worth working out.
func (r *report) full() bool { return r.faults.count+r.warnings.count >= maxListed }

func (r *report) warningLines() []string {
	for _, lost := range r.losses {
		r.warnings.add(&node{line: lost.lines[0]}, lost.String())
	}
	return r.warnings.lines(maxListed)
}

func (r *report) refusal() error {
	refused := &refusal.Error{Code: refusal.Invalid, Message: strings.Join(r.faults.lines(maxInMessage), " | "), Problems: r.faults.listed}
	if r.tooLarge {
		refused.Code = refusal.TooLarge
	}
	return refused
}

// place is the part of a file that is being read. Its methods report what they find there.
type place struct {
	*report
	path string
	// broken, where it is set, records a fault and lets force turn it into a warning.
	// Whoever sets it must see that the move concerned never fires.
	broken *bool
	// strayGuard is set within a step, and records a guard that belongs to no move.
	strayGuard *bool
	atGate     bool
}

func (p place) in(part string) place {
	if p.path != "" {
		part = p.path + ", " + part
	}
	p.path = part
	return p
}

func (p place) forceable(broken *bool) place {
	p.broken = broken
	return p
}

func (p place) fault(n *node, format string, args ...any) {
	if p.broken != nil {
		*p.broken = true
		if p.force {
			p.warn(n, format+" (forced: the move is stored, and will never fire)", args...)
			return
		}
	}
	p.faults.add(n, p.sentence(format, args))
}

func (p place) warn(n *node, format string, args ...any) { p.warnings.add(n, p.sentence(format, args)) }

// check reports the refusal of one of the API's own checks.
func (p place) check(n *node, err error) {
	if err != nil {
		p.tooLarge = p.tooLarge || refusal.TooLarge.Is(err)
		p.fault(n, "%v", err)
	}
}

func (p place) sentence(format string, args []any) string {
	if p.path == "" {
		return fmt.Sprintf(format, args...)
	}
	return p.path + ": " + fmt.Sprintf(format, args...)
}

// quote makes a file's text short, and safe to print.
func quote(text string) string { return strconv.Quote(shorten(text, 60)) }

// shorten ends what it cuts with an ellipsis, so that cut text is never a valid word.
func shorten(text string, limit int) string {
	count, cut := 0, 0
	for at := range text {
		if count++; count == limit {
			cut = at
		} else if count > limit {
			return text[:cut] + "…"
		}
	}
	return text
}
