package policy

import (
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"quorate/internal/base/limits"
)

// Condition holds if any changed path matches one of its patterns, or the task has had one of its labels.
// An empty one always holds.
type Condition struct {
	Paths  []string
	Labels []string
}

// PathMatch is what a submission's changed paths mean to one requirement.
// It is worked out once, so that the number of paths makes no verdict dearer.
type PathMatch struct {
	Index int `cbor:"1,keyasint"`
	// Path is the first that matches When, and Pattern what it matches.
	Path    string `cbor:"2,keyasint,omitempty"`
	Pattern string `cbor:"3,keyasint,omitempty"`
	// OtherPath is the first that UnlessOnlyPaths does not cover.
	OtherPath string `cbor:"4,keyasint,omitempty"`
}

// MatchPaths returns a match for each part of the requirement that has a condition on paths.
func (r *Requirement) MatchPaths(paths []string) (matches []PathMatch) {
	for _, each := range r.Flatten() {
		if len(each.When.Paths)+len(each.UnlessOnlyPaths) == 0 {
			continue
		}
		match := PathMatch{Index: each.Index}
		for _, path := range paths {
			if match.Path == "" {
				if match.Pattern = firstMatch(each.When.Paths, path); match.Pattern != "" {
					match.Path = path
				}
			}
			if match.OtherPath == "" && len(each.UnlessOnlyPaths) > 0 && firstMatch(each.UnlessOnlyPaths, path) == "" {
				match.OtherPath = path
			}
		}
		matches = append(matches, match)
	}
	return matches
}

func firstMatch(patterns []string, path string) string {
	for _, pattern := range patterns {
		if doublestar.MatchUnvalidated(pattern, path) {
			return pattern
		}
	}
	return ""
}

// Applicability says whether a requirement applies, and on what evidence.
type Applicability struct {
	Skipped bool
	// Label is the first of When's labels that the task has had.
	Label string
	// PathsKnown is false where nobody trusted has listed the changed paths. Any path might then have changed.
	PathsKnown bool
	PathMatch
}

func (e *evaluation) applicability(r *Requirement) (a Applicability) {
	if len(r.When.Paths)+len(r.UnlessOnlyPaths) > 0 {
		if at := slices.IndexFunc(e.Paths, func(m PathMatch) bool { return m.Index == r.Index }); at >= 0 {
			a.PathsKnown, a.PathMatch = true, e.Paths[at]
		}
	}
	for _, label := range r.When.Labels {
		if a.Label == "" && len(e.Labels) > 0 && slices.Contains(e.Labels, limits.Fold(label)) {
			a.Label = label
		}
	}
	unconditional := len(r.When.Paths)+len(r.When.Labels) == 0
	holds := unconditional || a.Label != "" || len(r.When.Paths) > 0 && (!a.PathsKnown || a.Path != "")
	exempt := len(r.UnlessOnlyPaths) > 0 && a.PathsKnown && a.OtherPath == ""
	a.Skipped = !holds || exempt
	return a
}

// AddedSince returns a requirement that must be met now, and was skipped in an earlier result of the same tree, or nil.
// One more way to meet an any_of adds nothing.
func (r *Result) AddedSince(earlier *Result) *Requirement {
	if r.Skipped {
		return nil
	}
	if earlier.Skipped {
		return r.Requirement
	}
	for i := range r.Parts {
		if len(r.AnyOf) > 0 && earlier.Parts[i].Skipped {
			continue
		}
		if added := r.Parts[i].AddedSince(&earlier.Parts[i]); added != nil {
			return added
		}
	}
	return nil
}
