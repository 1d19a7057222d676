package task

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
)

// Texts is a task's free text. Each part is stored under the version that wrote it, and never changes.
type Texts struct {
	Title       string  `cbor:"1,keyasint,omitempty"`
	Description string  `cbor:"2,keyasint,omitempty"`
	Handoff     Handoff `cbor:"3,keyasint,omitzero"`
}

// TextVersions names each text by the version that wrote it, or 0.
type TextVersions struct {
	TitleVersion       int64 `cbor:"8,keyasint,omitempty"`
	DescriptionVersion int64 `cbor:"9,keyasint,omitempty"`
	HandoffVersion     int64 `cbor:"10,keyasint,omitempty"`
}

// NewTexts holds replacements for some of a task's texts.
type NewTexts struct {
	Title, Description *string
	Handoff            *Handoff
}

// Over returns texts with the replacements made.
func (n NewTexts) Over(texts Texts) Texts {
	return Texts{*cmp.Or(n.Title, &texts.Title), *cmp.Or(n.Description, &texts.Description), *cmp.Or(n.Handoff, &texts.Handoff)}
}

func (t Texts) equal(other Texts) bool {
	return t.Title == other.Title && t.Description == other.Description && t.Handoff.equal(other.Handoff)
}

func (n NewTexts) check() error {
	texts := n.Over(Texts{Title: "unchanged"})
	return cmp.Or(limits.CheckTitle("title", texts.Title), limits.CheckText("description", texts.Description), texts.Handoff.check())
}

// Handoff points reviewers at the work.
type Handoff struct {
	Summary  string `cbor:"1,keyasint,omitempty"`
	URL      string `cbor:"2,keyasint,omitempty"`
	Revision string `cbor:"3,keyasint,omitempty"`
	// Paths are the files that the work changes.
	Paths []string `cbor:"4,keyasint,omitempty"`
}

// IsZero reports whether the handoff says nothing.
func (h Handoff) IsZero() bool { return h.equal(Handoff{}) }

func (h Handoff) equal(other Handoff) bool {
	return h.Summary == other.Summary && h.URL == other.URL && h.Revision == other.Revision && slices.Equal(h.Paths, other.Paths)
}

// over fills in the parts that the handoff lacks from an earlier one.
func (h Handoff) over(earlier Handoff) Handoff {
	h.Summary, h.URL, h.Revision = cmp.Or(h.Summary, earlier.Summary), cmp.Or(h.URL, earlier.URL), cmp.Or(h.Revision, earlier.Revision)
	if len(h.Paths) == 0 {
		h.Paths = earlier.Paths
	}
	return h
}

func (h Handoff) check() error {
	if len(h.URL) > limits.MaxLinkBytes || len(h.Revision) > limits.MaxLinkBytes {
		return refusal.Invalid.Errorf("a handoff's url and revision have a limit of %d bytes each", limits.MaxLinkBytes)
	}
	return cmp.Or(limits.CheckText("the handoff's summary", h.Summary), checkPaths(h.Paths))
}

func checkPaths(paths []string) error {
	size := 0
	for _, each := range paths {
		switch size += len(each); {
		case len(paths) > limits.MaxPaths || size > limits.MaxAllPathBytes || len(each) > limits.MaxPathBytes:
			return refusal.TooLarge.Errorf("a handoff has a limit of %d paths, of %d bytes each and %d KiB in all; leave paths out, and every requirement on paths applies",
				limits.MaxPaths, limits.MaxPathBytes, limits.MaxAllPathBytes>>10)
		case !isPlainPath(cleanPath(each)):
			return refusal.Invalid.Errorf("path %.200q does not name one file from the repository's root; write it as git diff --name-only -z does, such as auth/login.go", each)
		}
	}
	return nil
}

func cleanPath(each string) string { return norm.NFC.String(path.Clean(strings.TrimSpace(each))) }

// mayBeSeveral matches what may be a list given as one path, or a line of git diff --name-status.
var mayBeSeveral = regexp.MustCompile(`[\t,]|\.[[:alpha:]]\w* `)

// pathsToMatch takes a path that may be several both whole and in parts, so that neither reading skips a requirement.
func pathsToMatch(paths []string) []string {
	clean := make([]string, 0, len(paths))
	for _, each := range paths {
		if clean = append(clean, cleanPath(each)); mayBeSeveral.MatchString(each) {
			for part := range strings.FieldsSeq(strings.ReplaceAll(each, ",", " ")) {
				clean = append(clean, cleanPath(part))
			}
		}
	}
	return clean
}

// isPlainPath refuses the spellings that could hide a file from a pattern: absolute, quoted by git, Windows', or several in one.
func isPlainPath(clean string) bool {
	return clean != "." && clean != ".." && !strings.HasPrefix(clean, "../") && !strings.HasPrefix(clean, "/") &&
		!strings.HasPrefix(clean, `"`) && !strings.ContainsAny(clean, "\\\n\r\x00\ufeff")
}
