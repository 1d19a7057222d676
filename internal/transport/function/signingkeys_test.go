package function

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/identity"
)

// vault answers as Secrets Manager does for one secret. Unlike moto, it dates a version by the test's clock.
type vault struct {
	mu       sync.Mutex
	versions []string
	putAt    time.Time
}

func (v *vault) put(value string, now time.Time) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.versions, v.putAt = append([]string{value}, v.versions...), now
}

func (v *vault) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	v.mu.Lock()
	defer v.mu.Unlock()
	var request struct{ VersionStage string }
	_ = json.NewDecoder(r.Body).Decode(&request)
	if age := map[string]int{"AWSCURRENT": 0, "AWSPREVIOUS": 1}[request.VersionStage]; age < len(v.versions) {
		fmt.Fprintf(w, `{"SecretString": %q, "CreatedDate": %d}`, v.versions[age], v.putAt.Unix())
		return
	}
	http.Error(w, `{"__type": "ResourceNotFoundException"}`, http.StatusBadRequest)
}

func keysFrom(t *testing.T, secret *vault, now *time.Time) *signingKeys {
	server := httptest.NewServer(secret)
	t.Cleanup(server.Close)
	cloud := aws.Config{Region: "us-east-1", BaseEndpoint: &server.URL, Credentials: aws.AnonymousCredentials{}}
	keys := newSigningKeys(cloud, "signing", slog.New(slog.DiscardHandler))
	keys.now = func() time.Time { return *now }
	return keys
}

func TestKeysInHandOutlastAFailedRefreshForAnHour(t *testing.T) {
	secret, now := &vault{}, time.Now()
	keys := keysFrom(t, secret, &now)
	after := func(pause time.Duration) string {
		now = now.Add(pause)
		loaded, err := keys.load(t.Context())
		if err != nil {
			return "refused"
		}
		return fmt.Sprintf("%s", loaded)
	}
	lose := func() {
		secret.mu.Lock()
		defer secret.mu.Unlock()
		secret.versions = nil
	}

	secret.put("old", now)
	require.Equal(t, "[old]", after(0))
	lose()
	assert.Equal(t, "[old]", after(refreshEvery))
	secret.put("new", now)
	assert.Equal(t, "[old]", after(time.Second), "not every request waits for a service that is down")
	assert.Equal(t, "[new]", after(retryEvery))

	lose()
	assert.Equal(t, "[new]", after(maxKeyAge-time.Second))
	assert.Equal(t, "refused", after(time.Second), "a key that may have been withdrawn is not trusted for ever")
}

func TestARotatedKeyIsKnownEverywhereBeforeItSigns(t *testing.T) {
	secret, now := &vault{}, time.Now()
	keys := keysFrom(t, secret, &now)
	// after returns the keys that are honoured. The first one signs.
	after := func(pause time.Duration) string {
		now = now.Add(pause)
		loaded, err := keys.load(t.Context())
		require.NoError(t, err)
		return fmt.Sprintf("%s", loaded)
	}

	_, err := keys.load(t.Context())
	require.Error(t, err, "with no secret there is no key")
	secret.put("old", now)
	assert.Equal(t, "[old]", after(0))

	secret.put("new", now)
	assert.Equal(t, "[old]", after(time.Minute), "a warm function does not ask each time")
	assert.Equal(t, "[old new]", after(4*time.Minute))
	assert.Equal(t, "[new old]", after(5*time.Minute))
	assert.Equal(t, "[new old]", after(identity.TokenLifetime-5*time.Minute))
	assert.Equal(t, "[new]", after(5*time.Minute))

	secret.put("second", now)
	secret.put("third", now)
	assert.Equal(t, "[second third]", after(5*time.Minute), "two rotations put a leaked key out of use")
}
