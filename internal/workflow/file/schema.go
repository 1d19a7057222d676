package file

import (
	"encoding/json"
	"fmt"
	"maps"
)

// Schema returns the JSON Schema of a workflow file, for editors. It says what a file should hold:
// the loader forgives more spellings, and refuses slips that no schema can see.
func Schema() []byte {
	definitions := shape{"action": actionSchema()}
	for name, v := range map[string]vocabulary{
		"export": exportKeys, "workflow": workflowKeys, "step": stepKeys, "participant": seatKeys,
		"gate": gateKeys, "requirement": requirementKeys, "when": whenKeys, "unless": unlessKeys, "escalate": escalateKeys,
		"events": eventKeys, "condition": conditionKeys, "guard": guardKeys,
	} {
		definitions[name] = v.schema()
	}
	encoded, err := json.MarshalIndent(shape{
		"$schema":     "http://json-schema.org/draft-07/schema#",
		"title":       "Quorate workflow file",
		"if":          shape{"required": []string{"workflows"}},
		"then":        mappingOf("export"),
		"else":        mappingOf("workflow"),
		"definitions": definitions,
	}, "", "  ")
	if err != nil {
		panic(fmt.Errorf("the schema is not JSON: %w", err))
	}
	return append(encoded, '\n')
}

func (v vocabulary) schema() shape {
	properties := shape{}
	for _, k := range v.keys {
		property := maps.Clone(k.value)
		if property["description"] = k.help; k.ignored {
			property["description"] = "Ignored: " + k.help + "."
			// Editors built on VS Code's language service then leave the key out of their completions.
			property["doNotSuggest"] = true
		}
		properties[k.name] = property
	}
	schema := shape{"type": "object", "properties": properties, "additionalProperties": v.definitions}
	if len(v.required) > 0 {
		schema["required"] = v.required
	}
	return schema
}

// actionSchema lets an action's type choose the keys of its config.
func actionSchema() shape {
	var configs []shape
	for _, kind := range allTypes {
		configs = append(configs, shape{
			"if":   shape{"properties": shape{"type": shape{"const": kind}}},
			"then": shape{"properties": shape{"config": configKeys[kind].schema()}},
		})
	}
	schema := actionKeys.schema()
	schema["allOf"] = configs
	return schema
}
