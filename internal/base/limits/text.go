package limits

import (
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Fold returns the same text for any two that differ only by letter case or Unicode form.
func Fold(text string) string { return norm.NFKC.String(cases.Fold().String(norm.NFKC.String(text))) }

// Shorten cuts a text to about n bytes, and marks the cut.
func Shorten(text string, n int) string {
	if len(text) <= n {
		return text
	}
	return strings.ToValidUTF8(text[:n], "") + "…"
}
