//go:build integration

package lambda

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httputil"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"quorate/test/harness"
	"quorate/test/lambda/template"
	"quorate/test/testenv"
	"quorate/test/testenv/dynamoproxy"
)

// cloud is the endpoint of every AWS service. It holds each function to its policy, and fails the test for a call outside it.
type cloud struct {
	tb       testing.TB
	policies map[string]template.Policy
	s3       http.Handler
	invoke   func(arn string, event []byte) ([]byte, error)
	// Proxy passes on the calls that are JSON, and can inject faults.
	Proxy *dynamoproxy.Proxy

	// written has a value once the stream may have something new.
	written chan struct{}

	mu    sync.Mutex
	calls map[string][]dynamoproxy.Call
}

func newCloud(tb testing.TB, t *template.Template, invoke func(string, []byte) ([]byte, error)) *cloud {
	moto := harness.Must(testenv.MotoURL())(tb)
	c := &cloud{
		tb: tb, invoke: invoke, s3: httputil.NewSingleHostReverseProxy(moto), Proxy: dynamoproxy.New(moto),
		policies: map[string]template.Policy{}, written: make(chan struct{}, 1), calls: map[string][]dynamoproxy.Call{},
	}
	for name, function := range t.Functions() {
		c.policies[name] = t.Policy(function)
	}
	return c
}

var signature = regexp.MustCompile(`Credential=(\w+)/\d+/[\w-]+/(\w+)/`)

func (c *cloud) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	signed := signature.FindStringSubmatch(r.Header.Get("Authorization"))
	body, err := io.ReadAll(r.Body)
	if signed == nil || err != nil {
		http.Error(w, "unsigned or unreadable", http.StatusBadRequest)
		return
	}
	r.Body = io.NopCloser(bytes.NewReader(body))
	who, service := signed[1], signed[2]
	_, operation, _ := strings.Cut(r.Header.Get("X-Amz-Target"), ".")
	call := dynamoproxy.Call{Operation: operation, Body: body}

	switch {
	case who != Operator && !c.admit(who, service, call):
		http.Error(w, `{"__type": "AccessDeniedException"}`, http.StatusBadRequest)
	case service == "s3":
		c.s3.ServeHTTP(w, r)
	case service == "lambda":
		c.serveInvoke(w, r, body)
	case call.IsWrite():
		c.serveWrite(w, r)
	default:
		c.Proxy.ServeHTTP(w, r)
	}
}

func (c *cloud) admit(function, service string, call dynamoproxy.Call) bool {
	c.mu.Lock()
	c.calls[function] = append(c.calls[function], call)
	c.mu.Unlock()
	for _, need := range needs(service, call) {
		if !c.policies[function].Allows(need) {
			c.tb.Errorf("%s called %s, and its policy lacks %+v", function, call.Operation, need)
			return false
		}
	}
	return true
}

// Calls returns the calls that a function has made.
func (c *cloud) Calls(function string) []dynamoproxy.Call {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.calls[function])
}

func (c *cloud) serveWrite(w http.ResponseWriter, r *http.Request) {
	// The server sends an answer this short only when its handler returns, so the writer never runs ahead of the signal.
	defer func() {
		select {
		case c.written <- struct{}{}:
		default:
		}
	}()
	c.Proxy.ServeHTTP(w, r)
}

func (c *cloud) serveInvoke(w http.ResponseWriter, r *http.Request, event []byte) {
	answer, err := c.invoke(strings.TrimSuffix(strings.TrimPrefix(r.URL.Path, "/2015-03-31/functions/"), "/invocations"), event)
	if failed, ok := errors.AsType[failure](err); ok {
		w.Header().Set("X-Amz-Function-Error", "Unhandled")
		answer, _ = json.Marshal(failed)
	} else if err != nil {
		w.Header().Set("X-Amzn-Errortype", "ResourceNotFoundException")
		w.WriteHeader(http.StatusNotFound)
		answer, _ = json.Marshal(map[string]string{"Message": err.Error()})
	}
	_, _ = w.Write(answer)
}
