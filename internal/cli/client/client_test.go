package client

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"

	"quorate/internal/base/refusal"
)

func TestWhateverStandsInFrontOfTheServerHasItsRefusalsWorded(t *testing.T) {
	for status, want := range map[int]struct {
		code   refusal.Code
		advice string
	}{
		http.StatusRequestEntityTooLarge: {refusal.TooLarge, "answered 413 Request Entity Too Large; send less"},
		http.StatusForbidden:             {refusal.Invalid, "answered 403 Forbidden, and not as Quorate would; check the URL, and any firewall"},
		http.StatusTooManyRequests:       {refusal.Unavailable, "try again shortly"},
	} {
		gateway := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { http.Error(w, `{"message": "No"}`, status) }))
		_, err := Client{URL: gateway.URL}.Me(t.Context())
		gateway.Close()
		assert.Equal(t, want.code, refusal.Public(err).Code)
		assert.ErrorContains(t, err, want.advice)
	}
}
