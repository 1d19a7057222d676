package worker

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/base/limits"
)

func read(t *testing.T, content string) (api.Handoff, error) {
	path := filepath.Join(t.TempDir(), "handoff")
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return readHandoff(path)
}

func TestAHandoffIsJSONOrPlainText(t *testing.T) {
	for content, want := range map[string]api.Handoff{
		"": {},
		`{"summary": "s", "url": "u", "revision": "r"}`: {Summary: "s", URL: "u", Revision: "r"},
		"\ufeff{\r\n\"summary\": \"s\"\r\n}\r\n":        {Summary: "s"},
		"\xff\xfeh\x00i\x00":                            {Summary: "hi"},
		"```json\n{\"revision\": \"r\"}\n```\n":         {Revision: "r"},
		"[Draft] one\r\ntwo\n":                          {Summary: "[Draft] one\ntwo"},
	} {
		got, err := read(t, content)
		require.NoError(t, err, content)
		assert.Equal(t, want, got)
	}
}

func TestAHandoffThatWouldLoseTextIsRefused(t *testing.T) {
	for content, complaint := range map[string]string{
		`{"summary": "cut`:                            "unexpected EOF",
		`{"summery": "s"}`:                            `unknown field "summery"`,
		`{"revision": 7}`:                             "revision",
		`{"summary": "s"} and more`:                   "text follows",
		strings.Repeat("x", limits.MaxRequestBytes+1): "limit of 64 KiB",
	} {
		_, err := read(t, content)
		assert.ErrorContains(t, err, complaint)
	}
	_, err := readHandoff(t.TempDir())
	assert.ErrorContains(t, err, "not a regular file")
}
