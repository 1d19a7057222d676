package file

import (
	"bytes"
	"encoding/json"
	"errors"
	"regexp"
	"strconv"
	"strings"

	"quorate/internal/base/limits"
)

var yamlError = regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)`)

// syntaxFault explains a file that neither parser could read, in the terms of the one that it was meant for.
func (p place) syntaxFault(text []byte, yamlErr error) {
	start := bytes.TrimSpace(text)
	if bytes.HasPrefix(start, []byte("{")) && bytes.Contains(text, []byte(`":`)) {
		if err, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text, new(any))); ok {
			line := 1 + bytes.Count(text[:err.Offset], []byte("\n"))
			p.fault(&node{line: line}, "the file is not valid JSON: %v; check the commas, brackets and quotes, and remove any comments", err)
			return
		}
	}

	parts := yamlError.FindStringSubmatch(yamlErr.Error())
	line, _ := strconv.Atoi(parts[1]) // An error with no line gives 0.
	cause, advice := shorten(parts[2], limits.MaxIDChars), "check the indentation, brackets and quotes from here on"
	switch {
	case bytes.HasPrefix(start, []byte("```")):
		advice = "remove the ``` lines around it"
	case strings.Contains(cause, "cannot start any token"), strings.Contains(cause, "tab character"):
		advice = "indent with spaces, not tabs, and quote text that starts with a symbol"
	case strings.Contains(cause, "mapping values are not allowed"):
		advice = `check the indentation, and quote text that holds a colon, as in "n_approve:2"`
	}
	if bytes.ContainsRune(text, '\u00a0') {
		advice = "replace the file's no-break spaces with plain ones, or " + advice
	}
	p.fault(&node{line: line}, "the file is not valid YAML: %s; %s", cause, advice)
}
