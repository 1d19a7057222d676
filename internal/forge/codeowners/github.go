package codeowners

import (
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// GitHub has patterns like those of .gitignore, with no negation and no ranges. The last that matches wins, even if it has no owner.
var GitHub = Syntax{
	Places: []string{".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS"},
	Parse: func(content string) (File, error) {
		file := File{lastWins: true}
		for _, line := range lines(content) {
			if words := words(line, false); len(words) > 0 {
				file.rules = append(file.rules, rule{glob(words[0]), strings.Fields(strings.ToLower(strings.Join(words[1:], " ")))})
			}
		}
		return file, nil
	},
}

var quoteSymbols = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`)

func glob(pattern string) func(path string) bool {
	name, foldersOnly := strings.CutSuffix(pattern, "/")
	if !strings.Contains(name, "/") {
		name = "**/" + name
	}
	name = strings.TrimPrefix(name, "/")
	itself := quoteSymbols.Replace(name)
	within := itself + "/**/*"
	// "docs/*" is the one kind of pattern that does not reach into the folders that it matches.
	shallow := !foldersOnly && strings.HasSuffix(pattern, "/*")

	// A large file has thousands of rules, and nearly all are ruled out by their longest plain part.
	plain := ""
	for part := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '*' || r == '?' }) {
		if part = strings.Trim(part, "/"); len(part) > len(plain) {
			plain = part
		}
	}
	return func(path string) bool {
		return strings.Contains(path, plain) &&
			(!foldersOnly && doublestar.MatchUnvalidated(itself, path) || !shallow && doublestar.MatchUnvalidated(within, path))
	}
}
