package file_test

import (
	"encoding/json"
	"path/filepath"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v4"

	"quorate/internal/workflow/file"
)

func TestTheCommittedSchemaIsCurrent(t *testing.T) {
	assert.JSONEq(t, string(file.Schema()), read(t, "../../../docs/workflow.schema.json"),
		"run: go run ./cmd/quorate workflow schema > docs/workflow.schema.json")
}

func TestTheSchemaAcceptsSoundFilesAndFindsSlips(t *testing.T) {
	var schema jsonschema.Schema
	require.NoError(t, json.Unmarshal(file.Schema(), &schema))
	resolved, err := schema.Resolve(nil)
	require.NoError(t, err)
	validate := func(text string) error {
		var value any
		require.NoError(t, yaml.Unmarshal([]byte(text), &value))
		return resolved.Validate(value)
	}

	paths, err := filepath.Glob(examples + "*.yaml")
	require.NoError(t, err)
	for _, path := range append(paths, "testdata/export.json", "testdata/board.yaml") {
		assert.NoError(t, validate(read(t, path)), path)
	}
	assert.NoError(t, validate(everyKeyOfAGate))
	assert.NoError(t, validate(withAnchors))

	for _, text := range []string{
		"id: w", withStep("gates: {}"), withGate(""), withRequirement("people: [ana], count: 0"), withRequirement("any_of: [{users: [ana]}]"),
		withRequirement("people: [ana], unless: {labels: [x]}"), withConfig("wait_for_qourum: $G"), withThreshold("n_approve:0"),
		withMove("type: move_to_next, config: {step_id: done}"),
	} {
		assert.Error(t, validate(text), text)
		assert.NotEmpty(t, mustRefuse(t, text, false).Problems)
	}
}
