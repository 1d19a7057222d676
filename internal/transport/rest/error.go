package rest

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"quorate/internal/base/refusal"
	"quorate/internal/telemetry"
	"quorate/internal/transport/web"
)

// Huma is configured through these variables.
func init() {
	huma.NewError = func(status int, message string, errs ...error) huma.StatusError {
		return refuseInput(status, message, errs)
	}
	huma.NewErrorWithContext = func(ctx huma.Context, status int, message string, errs ...error) huma.StatusError {
		reply := refuseInput(status, message, errs)
		reply.body.RequestID = telemetry.RequestID(ctx.Context())
		return reply
	}
	huma.DefaultArrayNullable = false
	huma.ValidateStrictCasing = true
}

// errorReply is a refusal.Error as huma sends it.
type errorReply struct{ body refusal.Error }

func (r *errorReply) Error() string                { return r.body.Message }
func (r *errorReply) GetStatus() int               { return web.StatusOf(r.body.Code) }
func (r *errorReply) GetHeaders() http.Header      { return web.HeadersOf(r.body.Code) }
func (r *errorReply) MarshalJSON() ([]byte, error) { return json.Marshal(&r.body) }

const maxFaultsNamed = 5

// refuseInput words huma's own refusals, which are all about a request that could not be decoded.
func refuseInput(status int, message string, errs []error) *errorReply {
	if status == http.StatusRequestEntityTooLarge {
		return &errorReply{*refusal.Public(web.ErrTooLarge)}
	}
	var faults []string
	for _, err := range errs[:min(len(errs), maxFaultsNamed)] {
		if detail, ok := errors.AsType[*huma.ErrorDetail](err); ok {
			faults = append(faults, describe(detail))
		}
	}
	if len(faults) > 0 {
		message = strings.Join(faults, "; ")
	}
	return &errorReply{refusal.Error{Code: refusal.Invalid, Message: message + ". /openapi.json describes what this route takes"}}
}

// describe names the place of a fault, and leaves out the value, which may be huge or secret.
func describe(detail *huma.ErrorDetail) string {
	if field, inBody := strings.CutPrefix(detail.Location, "body."); inBody && detail.Message == "unexpected property" {
		return fmt.Sprintf("unknown field %.128q", field)
	}
	if name, inQuery := strings.CutPrefix(detail.Location, "query."); inQuery && detail.Message == "unknown query parameter" {
		return fmt.Sprintf("unknown query parameter %.128q", name)
	}
	return fmt.Sprintf("%.128s: %.200s", detail.Location, detail.Message)
}
