package file

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/bmatcuk/doublestar/v4"

	"quorate/internal/policy"
)

const (
	maxPatternChars = 256
	// maxAlternations keeps matching quick: each multiplies the work.
	maxAlternations = 4
)

func (p place) when(n *node) (when policy.Condition) {
	if p = p.in("when"); n.blank() || !p.gateKeys(n, whenKeys) {
		return when
	}
	when.Labels = p.distinct(n.get("labels"), func(item *node, label string) {
		if strings.ContainsAny(label, "*,") {
			p.fault(item, "the label %s has a * or a comma, but labels are matched whole; list each one", quote(label))
		}
	})
	written := p.distinct(n.get("paths"), func(item *node, pattern string) {
		if p.checkPattern(item, pattern) && topLevelOnly.MatchString(pattern) {
			p.fault(item, "the pattern %s matches only at the top of the repository; write %s", quote(pattern), quote("**/"+pattern))
		}
	})
	// Nothing tells the name of a directory from that of a file, and it is safe to ask for an approval in both cases.
	for _, pattern := range written {
		when.Paths = append(when.Paths, pattern)
		if below := pattern + "/**"; mayBeDirectory.MatchString(pattern) && !slices.Contains(written, below) {
			when.Paths = append(when.Paths, below)
		}
	}
	return when
}

func (p place) unless(n *node) []string {
	if p = p.in("unless"); n.blank() || !p.gateKeys(n, unlessKeys) {
		return nil
	}
	return p.distinct(n.get("only_paths"), func(item *node, pattern string) {
		if p.checkPattern(item, pattern) && everyPath.MatchString(pattern) {
			p.fault(item, "the pattern %s covers every path, so the requirement would always be skipped; narrow it, as in \"docs/**\"", quote(pattern))
		}
	})
}

var (
	topLevelOnly   = regexp.MustCompile(`^\*([^*/][^/]*)?$`)
	mayBeDirectory = regexp.MustCompile(`(^|/)\.?[^/.*?]+(\.d)?$`)
	everyPath      = regexp.MustCompile(`^(\*\*/)*(\*\*|\*\*/\*)$`)
	alternation    = regexp.MustCompile(`\{.*\}`)
)

// patternSlips are valid patterns that do not match what their writer meant.
var patternSlips = []struct {
	*regexp.Regexp
	advice string
}{
	{regexp.MustCompile(`^!`), `starts with !, but a pattern cannot be negated; list the paths that are meant, or use unless`},
	{regexp.MustCompile(`^\^|\$$|\||\.\+|[^*]/\.\*$|\\\.`), `is a regular expression; write a glob, as in "auth/**" or "**/*.{go,sql}"`},
	{regexp.MustCompile(`\\([^][{},]|$)`), `has a backslash; separate directories with /`},
	{regexp.MustCompile(`^\{?/|(^|/)\.\.?(/|$)|//`), `can match no path, since paths start at the top of the repository, with no /, ./ or ../; write it as in "auth/**"`},
	{regexp.MustCompile(`/$|/[,}]$`), `ends with /, and so matches no file; add **, as in "auth/**"`},
	{regexp.MustCompile(`[^/{,]\*\*|\*\*[^/},]`), `has ** within a name, where it does not cross directories; write it as in "auth/**" or "**/*.go"`},
	{regexp.MustCompile(`(^|/)\[+(\.\.\.)?\w{2,}\]+($|[./])`), `has a name in brackets, which would match one letter; escape them, as in 'app/\[id\]/**'`},
	{regexp.MustCompile(`,\s|\s,|\{\s|\s\}|\*[^/\s]*\s\S*[/*]|^["'“‘]`), `has a stray space or quote; give each pattern its own entry, in plain quotes`},
}

// checkPattern reports whether a pattern is sound.
func (p place) checkPattern(n *node, pattern string) bool {
	var advice string
	switch {
	case shorten(pattern, maxPatternChars) != pattern || strings.Count(pattern, "{") > maxAlternations:
		p.fault(n, "the pattern %s is past the limit of %d characters and %d pairs of braces; split it", quote(pattern), maxPatternChars, maxAlternations)
		return false
	case !doublestar.ValidatePattern(pattern):
		advice = "is not a valid glob; close its brackets and braces"
	case strings.ContainsFunc(pattern, func(r rune) bool { return !unicode.IsPrint(r) }):
		advice = "has a character that cannot be seen; type it again"
	case strings.Contains(strings.ReplaceAll(alternation.ReplaceAllString(pattern, ""), `\,`, ""), ","):
		advice = "has a comma; give each pattern its own entry"
	}
	for _, slip := range patternSlips {
		if advice == "" && slip.MatchString(pattern) {
			advice = slip.advice
		}
	}
	if advice != "" {
		p.fault(n, "the pattern %s %s", quote(pattern), advice)
	}
	return advice == ""
}
