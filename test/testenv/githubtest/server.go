// Package githubtest is a stand-in for GitHub Enterprise on loopback, with one repository. A request or a reply that
// departs from GitHub's published description fails the test. That description leaves out refusals and GraphQL,
// and says nothing of behaviour: those follow GitHub's documentation.
package githubtest

import (
	"cmp"
	"crypto/hmac"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/golang-jwt/jwt/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// What the stand-in knows its callers by.
const (
	Repository    = "acme/shop"
	Token         = "a-token"
	AppID         = 7
	WebhookSecret = "a-webhook-secret"
)

// Object is a JSON object.
type Object = map[string]any

var appKey = sync.OnceValue(func() *rsa.PrivateKey {
	key, _ := rsa.GenerateKey(rand.Reader, 2048) // The system's source of randomness never fails.
	return key
})

// PrivateKey is the App's.
func PrivateKey() string {
	return string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(appKey())}))
}

// Server is safe for concurrent use.
type Server struct {
	URL string

	mu       sync.Mutex
	state    State
	calls    []string
	refusals map[string]Refusal
}

// Refusal is an answer in place of an operation's own.
type Refusal struct {
	Status int
	Header http.Header
	Link   string
}

// Start returns a server that ends with the test.
func Start(tb testing.TB) *Server {
	s := &Server{state: newState(), refusals: map[string]Refusal{}}
	mux := http.NewServeMux()
	for id, op := range published().Operations {
		// A pattern of ServeMux has one parameter to a segment, and marks those that may hold slashes.
		path := strings.NewReplacer("{base}...{head}", "{basehead}", "{path}", "{path...}", "matching-refs/{ref}", "matching-refs/{ref...}").Replace(op.Path)
		mux.HandleFunc(op.Method+" /api/v3"+path, s.handler(tb, id, op))
	}
	mux.HandleFunc("POST /api/graphql", s.handler(tb, "graphql", nil))
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		tb.Errorf("%s %s is no operation in the extract of GitHub's description", r.Method, r.URL)
		w.WriteHeader(http.StatusNotImplemented)
	})
	server := httptest.NewServer(mux)
	tb.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

// With reads or changes what the server holds.
func (s *Server) With(use func(*State)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	use(&s.state)
}

// Refuse answers an operation, such as "pulls/get", with a refusal. The zero Refusal ends that.
func (s *Server) Refuse(operationID string, refusal Refusal) {
	s.With(func(*State) { s.refusals[operationID] = refusal })
}

// Calls returns the operations that have been called since it was last asked.
func (s *Server) Calls() (calls []string) {
	s.With(func(*State) { calls, s.calls = s.calls, nil })
	return calls
}

// request is a call whose credentials are good.
type request struct {
	*http.Request
	body   Object
	login  string
	header http.Header
}

func (s *Server) handler(tb testing.TB, id string, op *operation) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.calls = append(s.calls, id)
		call := request{Request: r, login: s.state.authenticate(r), header: w.Header()}
		if r.ContentLength > 0 {
			assert.NoError(tb, json.NewDecoder(r.Body).Decode(&call.body), id)
		}
		if op != nil {
			assert.NoError(tb, published().checkRequest(op, r.URL.Query(), call.body), "the request to %s", id)
		}

		refusal, status := s.refusals[id], http.StatusOK
		var reply any
		if call.login == "" {
			refusal.Status = http.StatusUnauthorized
		} else if refusal.Status == 0 {
			reply = s.state.answer(id, call)
			refusal.Status, _ = reply.(int)
		}
		if refusal.Status != 0 {
			maps.Copy(w.Header(), refusal.Header)
			status, reply = refusal.Status, Object{"message": http.StatusText(refusal.Status), "documentation_url": refusal.Link}
		} else if op != nil {
			var err error
			if reply, err = published().complete(op.Reply, reply); err == nil {
				err = published().check(op.Reply, reply)
			}
			assert.NoError(tb, err, "the reply to %s", id)
			status = op.Status
		}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		_ = json.NewEncoder(w).Encode(reply) // The caller may have gone.
	}
}

// authenticate returns the caller's login. Some operations take only the App's own signature, and the rest only a token.
func (s *State) authenticate(r *http.Request) string {
	_, credential, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if strings.HasPrefix(r.URL.Path, "/api/v3/app") || strings.HasSuffix(r.URL.Path, "/installation") {
		key := func(*jwt.Token) (any, error) { return &appKey().PublicKey, nil }
		if _, err := jwt.Parse(credential, key, jwt.WithValidMethods([]string{"RS256"}), jwt.WithIssuer(strconv.Itoa(AppID)), jwt.WithExpirationRequired()); err != nil {
			return ""
		}
		return AppLogin
	}
	return map[string]string{Token: TokenLogin, s.installationToken(): AppLogin}[credential]
}

// page returns the part of a list that is asked for, and links to the next.
func (r request) page(items []Object) []Object {
	query, cursor := r.URL.Query(), "page"
	if strings.HasSuffix(r.URL.Path, "/activity") {
		cursor = "after"
	}
	number, _ := strconv.Atoi(cmp.Or(query.Get(cursor), "1"))
	size, _ := strconv.Atoi(cmp.Or(query.Get("per_page"), "30"))
	size = min(size, 100)
	if number*size < len(items) {
		query.Set(cursor, strconv.Itoa(number+1))
		r.header.Set("Link", fmt.Sprintf(`<http://%s%s?%s>; rel="next"`, r.Host, r.URL.Path, query.Encode()))
	}
	return items[min((number-1)*size, len(items)):min(number*size, len(items))]
}

// Examples names the published webhooks, as in "pull_request.opened".
func Examples() []string { return slices.Sorted(maps.Keys(published().Hooks)) }

// Hook returns a published webhook, signed, with the stand-in's repository and a pull request's number put into it.
func Hook(tb testing.TB, example string, number int) (http.Header, []byte) {
	tb.Helper()
	var event Object
	require.NoError(tb, json.Unmarshal(published().Hooks[example], &event))
	if repository, has := event["repository"].(Object); has {
		repository["full_name"] = Repository
	}
	if pr, has := event["pull_request"].(Object); has {
		pr["number"] = number
	}
	body, err := json.Marshal(event)
	require.NoError(tb, err)
	kind, _, _ := strings.Cut(example, ".")
	return Sign(kind, WebhookSecret, body), body
}

// Sign returns the headers that GitHub sends with a body.
func Sign(event, secret string, body []byte) http.Header {
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write(body)
	return http.Header{"Content-Type": {"application/json"}, "X-Github-Event": {event}, "X-Hub-Signature-256": {fmt.Sprintf("sha256=%x", mac.Sum(nil))}}
}
