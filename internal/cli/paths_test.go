package cli

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPathsAreReadAsGitWritesThem(t *testing.T) {
	for name, list := range map[string]string{
		"lines":              "a b.go\n\"\\303\\251/\\\"c\\\"\\t.go\"\n",
		"-z":                 "a b.go\x00é/\"c\"\t.go\x00",
		"core.quotePath off": "a b.go\n\"é/\\\"c\\\"\\t.go\"",
		"CRLF and a BOM":     "\ufeffa b.go\r\n\r\n\"\\303\\251/\\\"c\\\"\\t.go\"\r\n",
	} {
		paths, err := parsePaths(list)
		require.NoError(t, err, name)
		assert.Equal(t, []string{"a b.go", "é/\"c\"\t.go"}, paths, name)
	}
}

func TestAListThatCouldHideAPathIsRefused(t *testing.T) {
	for list, message := range map[string]string{
		"docs/a.md\nM\tauth/login.go\n":         "line 2",
		"docs/a.md\rauth/login.go\r":            "line 1",
		"\"auth/login.go\n":                     "line 1",
		"\x1b[1mauth/login.go\x1b[m\n":          "line 1",
		"\xff\xfea\x00u\x00t\x00h\x00":          "not UTF-8",
		"\"auth\\351/login.go\"\n":              "not UTF-8",
		strings.Repeat("a\n", maxPathListBytes): "too long",
	} {
		_, err := parsePaths(list)
		assert.ErrorContains(t, err, message, "%.40q", list)
	}
}
