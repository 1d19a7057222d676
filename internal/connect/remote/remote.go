// Package remote is what the receivers share: a POST that follows no redirect, and errors that name no address.
package remote

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"strconv"
	"syscall"
	"time"

	"quorate/internal/followup/outbox"
)

// maxAnswerBytes is read of an answer, so that a short one leaves its connection fit to use again.
const maxAnswerBytes = 4 << 10

// A redirect would take a signed message, or a secret address, somewhere that the settings do not name.
var client = &http.Client{
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	Transport:     &http.Transport{Proxy: http.ProxyFromEnvironment, MaxIdleConnsPerHost: 8, IdleConnTimeout: time.Minute},
}

// Post sends JSON, and fails unless the answer is 2xx. No error holds the address, or any of the answer, which may repeat it.
func Post(ctx context.Context, url string, header http.Header, body []byte) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return Explain(err)
	}
	request.Header = http.Header{"Content-Type": {"application/json"}, "User-Agent": {"Quorate"}}
	maps.Copy(request.Header, header)
	response, err := client.Do(request)
	if err != nil {
		return Explain(err)
	}
	defer response.Body.Close()
	_, _ = io.CopyN(io.Discard, response.Body, maxAnswerBytes) // The status is the whole answer.

	status := response.StatusCode
	err = fmt.Errorf("the receiver answered %d %s", status, http.StatusText(status))
	switch wait := retryAfter(response.Header); {
	case status/100 == 2:
		return nil
	case status/100 == 3:
		return fmt.Errorf("%w, and no redirect is followed; give the final address in the settings", err)
	case status == http.StatusGone:
		return outbox.GiveUp(err)
	case wait > 0:
		return outbox.Pause(err, wait)
	}
	return err
}

func retryAfter(header http.Header) time.Duration {
	value := header.Get("Retry-After")
	if at, err := http.ParseTime(value); err == nil {
		return time.Until(at)
	}
	seconds, _ := strconv.ParseInt(value, 10, 32) // It is 0 for anything else.
	return time.Duration(seconds) * time.Second
}

// Explain says what kind of failure a connection had. The errors of package net spell out the address.
func Explain(err error) error {
	if _, ok := errors.AsType[*net.DNSError](err); ok {
		return errors.New("the receiver's host name could not be resolved")
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return errors.New("the receiver's certificate is not trusted, or is for another name")
	}
	if failure, ok := errors.AsType[net.Error](err); ok && failure.Timeout() {
		return errors.New("the receiver did not answer in time")
	}
	if number, ok := errors.AsType[syscall.Errno](err); ok {
		return fmt.Errorf("the receiver could not be reached: %w", number)
	}
	return errors.New("the connection to the receiver failed; check its scheme and port")
}
