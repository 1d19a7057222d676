package secret

import (
	"encoding/json"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/settings"
)

func TestAChangeIsTakenUpWithinAMinuteAndAFaultyOneIsNot(t *testing.T) {
	var stored atomic.Value
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		assert.NoError(t, json.NewEncoder(w).Encode(map[string]any{"SecretString": stored.Load()}))
	}))
	defer server.Close()
	f := &follower[*settings.File]{
		cloud: aws.Config{Region: "us-east-1", BaseEndpoint: &server.URL, Credentials: aws.AnonymousCredentials{}},
		name:  NameFor("quorate"), log: slog.New(slog.DiscardHandler), build: func(file settings.File) (*settings.File, error) { return &file, nil },
	}
	now := time.Now()
	after := func(d time.Duration, text string) *settings.File {
		stored.Store(text)
		now = now.Add(d)
		file, err := f.get(t.Context(), now)
		require.NoError(t, err)
		return file
	}

	stored.Store("\nnotfy: []")
	_, err := f.get(t.Context(), now)
	require.ErrorContains(t, err, "line 2 of the secret quorate-settings")

	first := after(0, "public_url: https://a.example.com")
	assert.Same(t, first, after(RefreshEvery, "public_url: https://a.example.com"))
	assert.Same(t, first, after(RefreshEvery, "notfy: []"))
	assert.Same(t, first, after(RefreshEvery/2, "public_url: https://b.example.com"))
	assert.Equal(t, "https://b.example.com", after(RefreshEvery/2, "public_url: https://b.example.com").PublicURL)
}
