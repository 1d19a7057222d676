package board_test

import (
	"compress/gzip"
	"crypto/sha256"
	"encoding/base64"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/transport/board"
)

func get(t *testing.T, header http.Header) *httptest.ResponseRecorder {
	t.Helper()
	request := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/", nil)
	request.Header = header
	reply := httptest.NewRecorder()
	board.Handler().ServeHTTP(reply, request)
	return reply
}

func TestPolicyAllowsOnlyThePagesOwnCode(t *testing.T) {
	reply := get(t, nil)
	require.Equal(t, http.StatusOK, reply.Code)
	policy := reply.Header().Get("Content-Security-Policy")

	for _, tag := range []string{"script", "style"} {
		inside := regexp.MustCompile(`(?s)<` + tag + `[^>]*>(.*?)</` + tag + `>`).FindStringSubmatch(reply.Body.String())
		require.NotNil(t, inside, tag)
		sum := sha256.Sum256([]byte(inside[1]))
		assert.Contains(t, policy, tag+"-src 'sha256-"+base64.StdEncoding.EncodeToString(sum[:])+"';")
	}
	assert.Contains(t, policy, "default-src 'none'")
	assert.Contains(t, policy, "frame-ancestors 'none'")
	assert.NotContains(t, policy, "unsafe")
	assert.Equal(t, "nosniff", reply.Header().Get("X-Content-Type-Options"))
	assert.Equal(t, "no-referrer", reply.Header().Get("Referrer-Policy"))
}

func TestAnUnchangedPageIsNotSentAgain(t *testing.T) {
	reply := get(t, http.Header{"If-None-Match": {get(t, nil).Header().Get("ETag")}})
	assert.Equal(t, http.StatusNotModified, reply.Code)
	assert.Empty(t, reply.Body.String())
}

func TestThePageIsTextAndUnder100KBGzipped(t *testing.T) {
	page := get(t, http.Header{"Accept-Encoding": {"gzip"}}).Body.Bytes()
	assert.True(t, utf8.Valid(page), "API Gateway passes only text through")

	var packed strings.Builder
	writer := gzip.NewWriter(&packed)
	_, err := writer.Write(page)
	require.NoError(t, err)
	require.NoError(t, writer.Close())
	assert.Less(t, packed.Len(), 100_000)
}
