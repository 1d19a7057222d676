// Package dynamoproxy stands between the AWS SDK and moto. It makes moto safe for
// concurrent callers, mends its streams, records each call, and injects DynamoDB's faults.
package dynamoproxy

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync"
)

// oneAtATime spans all proxies, which share a moto. It loses updates when its requests overlap.
var oneAtATime sync.Mutex

// Hook sees each call before moto does. It delays the call by blocking, which holds up no
// other, and then returns a fault, or nil to let the call through. Hooks run concurrently.
type Hook func(Call) Fault

// Proxy is an http.Handler for the DynamoDB and DynamoDB Streams APIs.
type Proxy struct {
	upstream *httputil.ReverseProxy

	mu    sync.Mutex
	calls []Call
	hook  Hook
}

// New returns a proxy to the server at upstream.
func New(upstream *url.URL) *Proxy {
	return &Proxy{upstream: httputil.NewSingleHostReverseProxy(upstream)}
}

// SetHook replaces the hook. Nil removes it.
func (p *Proxy) SetHook(hook Hook) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.hook = hook
}

// Calls returns the calls since the last Reset, in order of arrival, faulted ones included.
func (p *Proxy) Calls() []Call {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.calls)
}

// Operations returns the operation of each of Calls.
func (p *Proxy) Operations() []string {
	var operations []string
	for _, call := range p.Calls() {
		operations = append(operations, call.Operation)
	}
	return operations
}

// Reset forgets the calls so far.
func (p *Proxy) Reset() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.calls = nil
}

func (p *Proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		panic(http.ErrAbortHandler)
	}
	_, operation, _ := strings.Cut(r.Header.Get("X-Amz-Target"), ".")
	call := Call{Operation: operation, Body: body}

	p.mu.Lock()
	p.calls = append(p.calls, call)
	hook := p.hook
	p.mu.Unlock()

	forward := func() Answer { return p.forward(r, call) }
	var fault Fault
	if hook != nil {
		fault = hook(call)
	}
	if fault == nil {
		forward().write(w)
		return
	}
	fault(call, forward).write(w)
}

func (p *Proxy) forward(r *http.Request, call Call) Answer {
	api, _, _ := strings.Cut(r.Header.Get("X-Amz-Target"), ".")
	moto := func(call Call) Answer {
		// The call carries on when its caller has gone, as in DynamoDB.
		r := r.Clone(context.Background())
		r.Header.Set("X-Amz-Target", api+"."+call.Operation)
		r.Body, r.ContentLength = io.NopCloser(bytes.NewReader(call.Body)), int64(len(call.Body))
		recorder := httptest.NewRecorder()
		p.upstream.ServeHTTP(recorder, r)
		return Answer{Status: recorder.Code, Body: recorder.Body.Bytes()}
	}

	oneAtATime.Lock()
	defer oneAtATime.Unlock()
	switch call.Operation {
	case "GetShardIterator":
		return getShardIterator(call, moto)
	case "GetRecords":
		return getRecords(call, moto)
	default:
		return moto(call)
	}
}
