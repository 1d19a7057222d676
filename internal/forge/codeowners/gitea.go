package codeowners

import (
	"fmt"
	"regexp"
	"strings"
)

// Gitea has regular expressions for the whole path, which "!" negates. Every rule that matches applies.
var Gitea = Syntax{
	Places: []string{"CODEOWNERS", "docs/CODEOWNERS", ".gitea/CODEOWNERS"},
	Parse: func(content string) (file File, err error) {
		for i, line := range lines(content) {
			words := words(line, true)
			if len(words) < 2 {
				continue
			}
			pattern, negated := strings.CutPrefix(words[0], "!")
			// Alone, a glob such as *.go is refused. With the anchors it would be valid, and match nothing that was meant.
			alone, invalid := regexp.Compile(pattern)
			expression, err := regexp.Compile("^" + pattern + "$")
			if invalid != nil || err != nil {
				return File{}, fmt.Errorf("the pattern on line %d is no regular expression, as Gitea's must be", i+1)
			}
			owners := words[1:]
			for i, owner := range owners {
				owners[i] = "@" + strings.ToLower(strings.TrimPrefix(owner, "@"))
			}
			// Nearly all of a large file's rules are ruled out by how they start.
			start, _ := alone.LiteralPrefix()
			matches := func(path string) bool {
				return (strings.Contains(path, start) && expression.MatchString(path)) != negated
			}
			file.rules = append(file.rules, rule{matches, owners})
		}
		return file, nil
	},
}
