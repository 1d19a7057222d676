package file_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"quorate/internal/base/refusal"
	"quorate/internal/workflow/file"
)

const mixedStyles = `id: w
steps:
  - id: work
    prompt: |
      Build it.

    events:
      on_enter: [{type: auto_start_agent}]
      on_turn_complete: [{type: move_to_next}]

  # The gate.
  - id: review
    participants:
      - {role: reviewer, user_id: ada}
      - {role: reviewer, user_id: bob}
    events:
      on_turn_complete:
        - {type: move_to_previous, config: {wait_for_quorum: {role: reviewer, threshold: any_reject}}}
        - type: move_to_next
          config:
            wait_for_quorum: {role: reviewer, threshold: all_approve}

        - type: move_to_next
          config:
            wait_for_quorum:
              role: approver
              threshold: all_approve

  - id: done
    name: "Done"
`

func TestASlipOfSyntaxIsReportedAtItsOwnLine(t *testing.T) {
	replace := func(old, with string) func(string) string {
		return func(line string) string { return strings.Replace(line, old, with, 1) }
	}
	for name, c := range map[string]struct {
		text string
		slip func(line string) string
	}{
		"a second colon":    {mixedStyles, replace("all_approve", "n_approve: 3")},
		"a tab":             {mixedStyles, func(line string) string { return strings.Replace(line, "    ", "\t", min(1, strings.Count(line, ":"))) }},
		"a missing brace":   {mixedStyles, replace("}", "")},
		"a missing bracket": {mixedStyles, replace("]", "")},
		"a missing quote":   {mixedStyles, replace(`e"`, "e")},
		"a comment in JSON": {read(t, "testdata/export.json"), func(line string) string { return line + " // Ours" }},
		"a comment line":    {read(t, "testdata/export.json"), func(line string) string { return "// Ours\n" + line }},
	} {
		t.Run(name, func(t *testing.T) {
			lines, tried := strings.Split(c.text, "\n"), 0
			for i, line := range lines {
				if slipped := slices.Clone(lines); c.slip(line) != line {
					slipped[i] = c.slip(line)
					tried++
					_, err := file.Parse([]byte(strings.Join(slipped, "\n")), true)
					if assert.Error(t, err, slipped[i]) {
						first := refusal.Public(err).Problems[0]
						assert.Equal(t, i+1, first.Line, "%s\n%s", slipped[i], first.Message)
						assert.Contains(t, first.Message, "the file is not valid")
					}
				}
			}
			assert.Positive(t, tried)
		})
	}
}

func TestJSONWithATrailingCommaLoads(t *testing.T) {
	assert.Equal(t, "See http://a // b", parse(t, `{"id": "w", "steps": [{"id": "a", "prompt": "See http://a // b"},],}`).Workflows[0].Steps[0].Prompt)
}
