package codeowners_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/forge/codeowners"
)

func assertOwners(t *testing.T, syntax codeowners.Syntax, content string, want map[string]string) {
	t.Helper()
	file, err := syntax.Parse(content)
	require.NoError(t, err)
	for path, owners := range want {
		assert.Equal(t, owners, strings.Join(file.Owners(path), " "), "%s in %q", path, content)
	}
}

func TestGitHubsPatterns(t *testing.T) {
	for pattern, c := range map[string]struct{ matches, misses string }{
		"*":            {"a a/b .hidden/c", ""},
		"/*":           {"a", "a/b"},
		"*.js":         {"a.js x/y/a.js a.js/b", "a.jsx a.JS"},
		"/build/logs/": {"build/logs/a build/logs/x/a", "build/logs x/build/logs/a build/logs2/a"},
		"docs/*":       {"docs/a.md", "docs/x/a.md x/docs/a.md docs"},
		"apps/":        {"apps/a x/apps/y/a", "apps x/apps myapps/a"},
		"apps":         {"apps x/apps x/apps/a", "apps2"},
		"**/logs":      {"logs/a x/y/logs/a", "blogs/a"},
		"/a/**/z":      {"a/z a/b/c/z a/b/z/x", "b/a/z"},
		"/a/**":        {"a/b a/b/c", "ab"},
		"a?.go":        {"ab.go", "a.go a/.go"},
		"/app/[id]/":   {"app/[id]/page", "app/i/page"},
		"/{a,b}":       {"{a,b}", "a"},
		"/döcs/c#":     {"döcs/c#/a", "döcs/c"},
		"!a":           {"", "a b"},
	} {
		want := map[string]string{}
		for path := range strings.FieldsSeq(c.matches) {
			want[path] = "@ana"
		}
		for path := range strings.FieldsSeq(c.misses) {
			want[path] = ""
		}
		assertOwners(t, codeowners.GitHub, pattern+" @ana", want)
	}
}

func TestOnGitHubTheLastRuleWins(t *testing.T) {
	assertOwners(t, codeowners.GitHub, "\ufeff* @Bo\t@ana # and not @cy\r\n\n# /a @cy\n/docs/ @acme/Docs d.e@example.com\n/docs/free\n/my\\ notes @f.g\n/typo ana\n", map[string]string{
		"a": "@ana @bo", "docs/a": "@acme/docs d.e@example.com", "docs/free": "", "my notes/a": "@f.g", "typo": "ana",
	})
}

func TestOnGiteaEveryRuleApplies(t *testing.T) {
	assertOwners(t, codeowners.Gitea, `.*\\.go @Ana # and not @cy`+"\ndocs/.* acme/docs\n!docs/.* @bo\n/docs/ @cy\nalone\n", map[string]string{
		"a.go": "@ana @bo", "ago": "@bo", "docs/a.go": "@acme/docs @ana", "docs/a.md": "@acme/docs", "alone": "@bo",
	})
	_, err := codeowners.Gitea.Parse(".* @ana\n*.go @bo")
	assert.ErrorContains(t, err, "line 2")
}

func BenchmarkThreeThousandPathsUnderFiveThousandRules(b *testing.B) {
	for name, c := range map[string]struct {
		syntax codeowners.Syntax
		rule   string
	}{"GitHub": {codeowners.GitHub, "/services/s%d/ @acme/team\n"}, "Gitea": {codeowners.Gitea, "services/s%d/.* @acme/team\n"}} {
		var content strings.Builder
		for i := range 5000 {
			fmt.Fprintf(&content, c.rule, i)
		}
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				file, err := c.syntax.Parse(content.String())
				require.NoError(b, err)
				for i := range 3000 {
					require.Len(b, file.Owners(fmt.Sprintf("services/s%d/internal/main.go", i)), 1)
				}
			}
		})
	}
}
