package web

import (
	"bytes"
	"errors"
	"fmt"

	"encoding/json/jsontext"
	"encoding/json/v2"
)

// DecodeJSON reads what a caller sent. Where encoding/json would guess, at a field that is
// given twice or at bytes that are not UTF-8, it refuses: a guess could turn a rejection into an approval.
func DecodeJSON(data []byte, into any) error {
	err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), into)
	// Kinds are checked against a schema, which leaves numbers such as 1.0 and 1e30 to fail here.
	if misfit, ok := errors.AsType[*json.SemanticError](err); ok {
		return fmt.Errorf("%.128q must be a whole number of a sensible size, in digits alone", misfit.JSONPointer.LastToken())
	}
	if flaw, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return fmt.Errorf("the JSON is faulty after byte %d, at %.128q: %w", flaw.ByteOffset, flaw.JSONPointer, flaw.Err)
	}
	return err
}
