package file

// shape is the JSON Schema of a key's value.
type shape map[string]any

var (
	anything   = shape{}
	text       = shape{"type": "string"}
	identifier = shape{"type": []string{"string", "integer"}}
	boolean    = shape{"type": "boolean"}
	count      = shape{"type": "integer", "minimum": 0}
	period     = shape{"type": "string", "pattern": `^(\d+(\.\d+)?(d|h|m|s|ms))+$`, "examples": []string{"30m", "4h", "2d"}}

	thresholdShape = shape{"anyOf": []shape{oneOf(thresholds[:len(thresholds)-1]...), {"type": "string", "pattern": `^n_approve:[1-9]\d*$`}}}
)

func oneOf(words ...string) shape { return shape{"enum": words} }

func between(least, most int) shape {
	return shape{"type": "integer", "minimum": least, "maximum": most}
}

// listOf takes 0 for a list with no upper bound.
func listOf(item shape, least, most int) shape {
	list := shape{"type": "array", "items": item}
	if least > 0 {
		list["minItems"] = least
	}
	if most > 0 {
		list["maxItems"] = most
	}
	return list
}

func mappingOf(vocabularyName string) shape { return shape{"$ref": "#/definitions/" + vocabularyName} }
