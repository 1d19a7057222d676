// Package board serves the page that is built from the TypeScript in /board.
//
// The page is one document, with its script and styles inside it. A link to
// another file would miss the stage when the page is opened as /prod, with no
// slash, and each file would cost a Lambda invocation.
package board

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"
)

var (
	//go:embed page.html
	frame string
	//go:embed bundle/board.js
	script string
	//go:embed bundle/board.css
	styles string
)

// Handler serves the page. It holds no data, so it needs no credential.
func Handler() http.Handler {
	build := sync.OnceValues(assemble)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		page, headers := build()
		for name, value := range headers {
			w.Header().Set(name, value)
		}
		http.ServeContent(w, r, "", time.Time{}, strings.NewReader(page))
	})
}

func assemble() (page string, headers map[string]string) {
	page = strings.NewReplacer("/*script*/", script, "/*styles*/", styles).Replace(frame)
	policy := []string{
		"default-src 'none'",
		"script-src 'sha256-" + digest(script) + "'",
		"style-src 'sha256-" + digest(styles) + "'",
		"connect-src 'self'",
		"img-src data:",
		"base-uri 'none'",
		"form-action 'none'",
		"frame-ancestors 'none'",
		"require-trusted-types-for 'script'",
	}
	return page, map[string]string{
		"Content-Type":            "text/html; charset=utf-8",
		"Content-Security-Policy": strings.Join(policy, "; "),
		"X-Content-Type-Options":  "nosniff",
		"Referrer-Policy":         "no-referrer",
		"Cache-Control":           "no-cache",
		"ETag":                    strconv.Quote(digest(page)),
	}
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return base64.StdEncoding.EncodeToString(sum[:])
}
