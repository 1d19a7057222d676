package settings_test

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/base/refusal"
	"quorate/internal/settings"
)

const signingSecret = "whsec_dGhpcnR5LXR3byBieXRlcywgZm9yIHRlc3RzIG9ubHk="

func TestTheDocumentedFilesAreValid(t *testing.T) {
	env := func(name string) (string, bool) {
		if name == "SLACK_URL" {
			return "https://hooks.example.com/T/B/x", true
		}
		return signingSecret, true
	}
	for _, page := range []string{"settings.md", "notifications.md"} {
		text, err := os.ReadFile("../../docs/" + page)
		require.NoError(t, err)
		blocks := regexp.MustCompile("(?s)```yaml\n((?:public_url|notify):.*?)```").FindAllSubmatch(text, -1)
		require.NotEmpty(t, blocks, page)
		for _, block := range blocks {
			_, err := settings.Parse(block[1], env)
			assert.NoError(t, err, "%s: %+v", page, refusal.Public(err).Problems)
		}
	}
}

func TestAFileWithNothingInItCallsNobody(t *testing.T) {
	for _, text := range []string{"", "# Later.\n", "{}", "notify:\nsign_in:\n---\n"} {
		file, err := settings.Parse([]byte(text), settings.NoEnvironment)
		require.NoError(t, err, text)
		assert.Zero(t, file, text)
	}
}

func TestAVariablesValueIsDataWhichSurvivesFormatAndNeverPrints(t *testing.T) {
	for _, value := range []string{"hunter2\nnotify: [{type: slack}]", `hunter2", from: "x`, "${hunter2} $${x} $", "*hunter2 # x", " null ", "123"} {
		file, err := settings.Parse([]byte(`notify: [{type: email, smtp: "smtp://localhost", from: a@example.com, username: "$${u}", password: "${P}"}]`),
			func(string) (string, bool) { return value, true })
		require.NoError(t, err)
		require.Len(t, file.Notify, 1)
		assert.Equal(t, []string{"${u}", value}, []string{file.Notify[0].Username, string(file.Notify[0].Password)})

		text, err := file.Format()
		require.NoError(t, err)
		again, err := settings.Parse(text, settings.NoEnvironment)
		require.NoError(t, err)
		assert.Equal(t, file, again)

		logged, err := json.Marshal(file)
		require.NoError(t, err)
		assert.NotContains(t, fmt.Sprintf("%v %+v %s", file, file, logged), "hunter2")
	}
}

func TestEachFaultHasItsLineAndQuotesNoValue(t *testing.T) {
	const hook = "notify:\n  - type: webhook\n    url: https://example.com\n    secret: " + signingSecret + "\n"
	const mail = "notify:\n  - type: email\n    from: q@example.com\n"
	for text, want := range map[string]string{
		"\nnotfy: []":                                                   `2: the file has no key "notfy"`,
		"notify:\n  - {secret:hunter2}":                                 "2: an item of notify has no such key",
		"notify:\n  - {url: a, hunter}":                                 "2: an item of notify has no such key",
		"notify: hunter2":                                               "1: notify must be a list",
		"notify:\n  -\n":                                                "2: an item of notify is empty",
		"notify:\n  - url: *hunter2":                                    "2: this is not valid YAML",
		"notify:\n  - {url: ${A}}":                                      "2: this is not valid YAML",
		"notify:\n  - url: ${ABSENT}":                                   "2: the environment variable ABSENT is not set",
		"notify:\n  - url: ${hunter2 ":                                  "2: ${ must start a variable",
		"notify:\n  - url: [hunter2]":                                   "2: url must be a single value",
		"notify: &a\n  - events: *a":                                    "2: an item of events must be a single value",
		"notify: []\nnotify: []":                                        "2: this key is on line 1 already",
		"notify: []\n---\nforges: []":                                   "2: a second YAML document",
		"public_url: hunter2":                                           "1: public_url must be an address",
		"public_url: https://u:hunter2@a.b":                             "1: public_url starts every link",
		"public_url: https://a.b/#key=hunter2":                          "1: public_url starts every link",
		"public_url: https://a.b:80800":                                 "1: the port in public_url",
		mail + "    smtp: smtp://a.b:0":                                 "4: the port in smtp",
		"notify:\n  - type: hunter2":                                    "2: a receiver's type must be",
		"notify:\n\n  - type: slack":                                    "3: a receiver of type slack needs url",
		"forges:\n  - app_id: hunter2":                                  "2: app_id must be a whole number",
		hook + "    events: [hunter2]":                                  "5: item 1 of events is not known",
		hook + "    events: []":                                         "5: events is empty",
		hook + "    password: hunter2":                                  "5: a receiver of type webhook takes no password",
		hook + hook[len("notify:\n"):]:                                  "5: another receiver has this name",
		mail + "    smtp: hunter2:25":                                   "4: smtp must be smtp://",
		mail + "    smtp: smtp://u:hunter2@a.b":                         "4: smtp takes no login",
		"notify:\n  - {type: slack, url: 'http://example.com/hunter2'}": "2: url must start with https://",
		"notify:\n  - {type: webhook, url: 'https://a.b', secret: whsec_hunter2}": "2: secret must be whsec_",
	} {
		_, err := settings.Parse([]byte(text), settings.NoEnvironment)
		require.Error(t, err, text)
		problems := refusal.Public(err).Problems
		require.Len(t, problems, 1, text)
		assert.Contains(t, fmt.Sprintf("%d: %s", problems[0].Line, problems[0].Message), want, text)
		assert.NotContains(t, problems[0].Message, "hunter", text)
	}
}

func TestAVariableWithoutBracesIsNotTakenForAPassword(t *testing.T) {
	text := []byte(`notify: [{type: email, smtp: "smtp://localhost", from: a@example.com, username: u, password: $SMTP_PASSWORD}]`)
	_, err := settings.Parse(text, func(name string) (string, bool) { return "hunter2", name == "SMTP_PASSWORD" })
	require.Error(t, err)
	assert.Contains(t, refusal.Public(err).Problems[0].Message, "needs braces")

	_, err = settings.Parse(text, settings.NoEnvironment)
	require.NoError(t, err, "a password may start with $")
}
