package worker

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"quorate/internal/api"
	"quorate/internal/base/limits"
)

// readHandoff reads JSON, or takes plain text as the summary. With no file the handoff is empty.
func readHandoff(path string) (api.Handoff, error) {
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return api.Handoff{}, nil
	case err != nil:
		return api.Handoff{}, err
	case !info.Mode().IsRegular():
		return api.Handoff{}, errors.New("the handoff is not a regular file")
	case info.Size() > limits.MaxRequestBytes:
		return api.Handoff{}, fmt.Errorf("the handoff has %d bytes, and a summary has a limit of %d KiB", info.Size(), limits.MaxTextBytes>>10)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return api.Handoff{}, err
	}
	text, _, err := transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), string(data))
	if err != nil {
		return api.Handoff{}, err
	}
	return parseHandoff(strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n")))
}

// fencedObject is JSON as a model often writes it.
var fencedObject = regexp.MustCompile("(?s)^```(?:json)?\\s*(\\{.*\\})\\s*```$")

func parseHandoff(text string) (handoff api.Handoff, err error) {
	if fenced := fencedObject.FindStringSubmatch(text); fenced != nil {
		text = fenced[1]
	}
	if !strings.HasPrefix(text, "{") {
		return api.Handoff{Summary: text}, nil
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	if err = decoder.Decode(&handoff); err == nil && decoder.InputOffset() < int64(len(text)) {
		err = errors.New("text follows the object")
	}
	if err != nil {
		return api.Handoff{}, fmt.Errorf(`the handoff starts like JSON, but is not {"summary", "url", "revision"}: %w`, err)
	}
	return handoff, nil
}
