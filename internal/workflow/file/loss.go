package file

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const maxLinesNamed = 8

// loss is one thing that a file asks for and does not get, wherever it asks.
type loss struct {
	what, instead string
	// path is that of the first line.
	path  string
	lines []int
}

// lose notes that something is ignored, and what happens instead.
func (p place) lose(n *node, what, instead string) {
	switch at := slices.IndexFunc(p.losses, func(l *loss) bool { return l.what == what && l.instead == instead }); {
	case at >= 0:
		p.losses[at].lines = append(p.losses[at].lines, n.line)
	case len(p.losses) < maxListed:
		p.losses = append(p.losses, &loss{what: what, instead: instead, path: p.path, lines: []int{n.line}})
	default:
		p.warnings.count++
	}
}

func (l *loss) String() string {
	others := slices.Compact(slices.Sorted(slices.Values(l.lines)))
	others = slices.DeleteFunc(others, func(line int) bool { return line == l.lines[0] })
	var named []string
	for _, line := range others[:min(len(others), maxLinesNamed)] {
		named = append(named, strconv.Itoa(line))
	}
	var where string
	switch rest := len(others) - len(named); {
	case rest > 0:
		where = fmt.Sprintf(", here and on lines %s and %d more", strings.Join(named, ", "), rest)
	case len(named) > 1:
		where = ", here and on lines " + strings.Join(named, ", ")
	case len(named) == 1:
		where = ", here and on line " + named[0]
	}
	return place{path: l.path}.sentence("%s is ignored%s; %s", []any{l.what, where, l.instead})
}
