// Package client is a Go client of the REST API, for the command line and for tests.
package client

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
)

// Client calls one server with one credential. A refusal is an *refusal.Error.
type Client struct {
	// URL is the root of the service, with any stage prefix.
	URL        string
	Credential string
	// HTTP, if left out, has a time-out and follows no redirect.
	HTTP *http.Client
}

// A redirect would carry the credential to another port, and turn a write into a read.
var defaultHTTP = &http.Client{
	Timeout:       35 * time.Second,
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// As returns a client of the same server with another credential.
func (c Client) As(credential string) Client {
	c.Credential = credential
	return c
}

// Send makes a request to a path from the root. A body of bytes goes as it is, and any other as JSON.
func (c Client) Send(ctx context.Context, method, path string, body any) (*http.Response, error) {
	data, isRaw := body.([]byte)
	if body != nil && !isRaw {
		var err error
		if data, err = json.Marshal(body); err != nil {
			return nil, err
		}
	}
	req, err := http.NewRequestWithContext(ctx, method, strings.TrimRight(c.URL, "/")+path, bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if c.Credential != "" {
		req.Header.Set("Authorization", "Bearer "+c.Credential)
	}
	if body != nil && !isRaw {
		req.Header.Set("Content-Type", "application/json")
	}
	return cmp.Or(c.HTTP, defaultHTTP).Do(req)
}

// call sends a request to a route, and decodes the answer, unless Out is bytes. With no content, it returns the zero Out.
func call[Out any](ctx context.Context, c Client, method, route string, body any) (Out, error) {
	out, _, err := exchange[Out](ctx, c, method, route, body)
	return out, err
}

// exchange is call, and also returns the header of a success.
func exchange[Out any](ctx context.Context, c Client, method, route string, body any) (out Out, header http.Header, err error) {
	resp, err := c.Send(ctx, method, api.Prefix+route, body)
	if err != nil {
		return out, nil, c.noAnswer(err)
	}
	defer resp.Body.Close()
	data, err := io.ReadAll(resp.Body)
	switch {
	case err != nil:
		return out, nil, c.noAnswer(err)
	case resp.StatusCode == http.StatusNoContent:
		return out, resp.Header, nil
	case resp.StatusCode >= http.StatusMultipleChoices:
		return out, nil, refusalIn(resp, data)
	}
	if raw, isRaw := any(&out).(*[]byte); isRaw {
		*raw = data
	} else if json.Unmarshal(data, &out) != nil {
		return out, nil, fmt.Errorf("the answer from %s is not Quorate's; check the URL", c.URL)
	}
	return out, resp.Header, nil
}

// refusal also words the answers of whatever stands in front of the server, such as a gateway that throttles.
func refusalIn(resp *http.Response, data []byte) error {
	var sent refusal.Error
	if json.Unmarshal(data, &sent) == nil && sent.Code != "" {
		return &sent
	}
	if resp.StatusCode == http.StatusTooManyRequests || resp.StatusCode >= http.StatusInternalServerError {
		return refusal.Unavailable.Errorf("%s answered %s; try again shortly", resp.Request.URL.Host, resp.Status)
	}
	switch resp.StatusCode {
	case http.StatusRequestEntityTooLarge:
		return refusal.TooLarge.Errorf("%s answered %s; send less", resp.Request.URL.Host, resp.Status)
	case http.StatusForbidden:
		return refusal.Invalid.Errorf("%s answered %s, and not as Quorate would; check the URL, and any firewall in front of it", resp.Request.URL.Host, resp.Status)
	}
	return refusal.Invalid.Errorf("%s answered %s, and not as Quorate would; check the URL", resp.Request.URL.Host, resp.Status)
}

func path(segments ...string) string {
	var joined strings.Builder
	for _, segment := range segments {
		joined.WriteString("/" + url.PathEscape(segment))
	}
	return joined.String()
}

// query spells a page and pairs of names and values, leaving out what is empty.
func query(page api.Page, pairs ...string) string {
	values := url.Values{}
	if page.Limit != 0 {
		values.Set("limit", strconv.Itoa(page.Limit))
	}
	pairs = append(pairs, "cursor", page.Cursor)
	for i := 0; i < len(pairs); i += 2 {
		if pairs[i+1] != "" {
			values.Set(pairs[i], pairs[i+1])
		}
	}
	if len(values) == 0 {
		return ""
	}
	return "?" + values.Encode()
}

func when(condition bool, value string) string {
	if condition {
		return value
	}
	return ""
}
