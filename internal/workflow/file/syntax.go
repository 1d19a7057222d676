package file

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"quorate/internal/base/limits"
)

var (
	jsonStart   = regexp.MustCompile(`^\s*(/[/*]|\{)`)
	jsonComment = regexp.MustCompile(`(^|\s)/[/*]`)
)

func meantAsJSON(text []byte) bool {
	return jsonStart.Match(text) && bytes.Contains(text, []byte(`":`))
}

// syntaxFault explains a file that neither parser could read, in the terms of the one that it was meant for.
func (p place) syntaxFault(text []byte, yamlErr error) {
	if err, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text, new(any))); ok && meantAsJSON(text) {
		line := 1 + bytes.Count(text[:max(0, err.Offset-1)], []byte("\n"))
		p.fault(&node{line: line}, "the file is not valid JSON: %v; check the commas, brackets and quotes, and remove any comments", err)
		return
	}
	err := firstSlip(text, yamlErr)
	line, cause, advice := err.Mark.Line, shorten(err.Message, limits.MaxIDChars), "check the indentation, brackets and quotes"
	switch {
	case bytes.HasPrefix(bytes.TrimSpace(text), []byte("```")):
		advice = "remove the ``` lines around it"
	case strings.Contains(cause, "cannot start any token"), strings.Contains(cause, "tab character"):
		advice = "indent with spaces, not tabs, and quote text that starts with a symbol"
	case strings.Contains(cause, "unknown anchor"):
		advice = `define the anchor further up, or quote text that starts with *, as in "**/*.go"`
	case err.ContextMark.Line < line && unfinished.MatchString(err.ContextMsg):
		line, advice = err.ContextMark.Line, fmt.Sprintf("the %s that starts on this line is not finished", unfinished.FindString(err.ContextMsg))
	case strings.Contains(cause, "mapping values are not allowed"), strings.Contains(err.ContextMsg, "flow"):
		advice += `, and quote text that holds a colon, as in "n_approve:2"`
	}
	if bytes.ContainsRune(text, '\u00a0') {
		advice = "replace the file's no-break spaces with plain ones, or " + advice
	}
	p.fault(&node{line: line}, "the file is not valid YAML: %s; %s", cause, advice)
}

// unfinished matches what the parser finds to be open only some lines after its bracket, quote or colon went missing.
var unfinished = regexp.MustCompile(`flow mapping|flow sequence|quoted scalar|simple key`)

// firstSlip returns the earliest error in a text. The scanner runs ahead of the parser, so after
// a missing bracket it may stumble on a later line before the parser can say which is open.
func firstSlip(text []byte, found error) *yaml.LoadError {
	err, ok := errors.AsType[*yaml.LoadError](found)
	if !ok {
		return &yaml.LoadError{Message: found.Error()}
	}
	if lines := slices.Collect(bytes.Lines(text)); err.Stage == yaml.ScannerStage && err.ContextMsg == "" && err.Mark.Line > 0 {
		before := bytes.Join(lines[:min(err.Mark.Line-1, len(lines))], nil)
		if earlier, ok := errors.AsType[*yaml.LoadError](yaml.Unmarshal(before, new(yaml.Node))); ok {
			return earlier
		}
	}
	return err
}
