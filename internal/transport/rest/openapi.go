package rest

import (
	"encoding/json"
	"reflect"

	"github.com/danielgtaylor/huma/v2"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/internal/transport/web"
)

// OpenAPI returns the document that describes every function's routes.
// Each operation's x-function names the function that serves it.
func OpenAPI() ([]byte, error) {
	document := mount(web.Service{}, All(Files{}, nil)).api.OpenAPI()
	// An activity's details are one of two types, which no route's signature names.
	schemas := document.Components.Schemas
	schemas.Map()["Activity"].Properties["details"].AnyOf = []*huma.Schema{
		schemas.Schema(reflect.TypeFor[api.Decision](), true, ""), schemas.Schema(reflect.TypeFor[api.Details](), true, ""),
	}
	return json.MarshalIndent(document, "", "  ")
}

func config() huma.Config {
	schemas := huma.NewMapRegistry("#/components/schemas/", huma.DefaultSchemaNamer)
	schemas.RegisterTypeAlias(reflect.TypeFor[errorReply](), reflect.TypeFor[refusal.Error]())
	schemas.RegisterTypeAlias(reflect.TypeFor[api.Nominee](), reflect.TypeFor[nomineeSchema]())
	return huma.Config{
		OpenAPI: &huma.OpenAPI{
			OpenAPI: "3.1.0",
			Info:    &huma.Info{Title: "Quorate", Version: "1", Description: "The approval gate for work done by AI agents."},
			// A relative server keeps the document right behind a stage prefix.
			Servers:  []*huma.Server{{URL: "."}},
			Security: []map[string][]string{{"bearer": {}}},
			Components: &huma.Components{
				Schemas:         schemas,
				SecuritySchemes: map[string]*huma.SecurityScheme{"bearer": {Type: "http", Scheme: "bearer", Description: "A key or a token."}},
			},
		},
		Formats:       map[string]huma.Format{"application/json": {Marshal: huma.DefaultJSONFormat.Marshal, Unmarshal: web.DecodeJSON}},
		DefaultFormat: "application/json",
		// A misspelt filter must not quietly list everything, nor a misspelt dry_run store a workflow.
		RejectUnknownQueryParameters: true,
	}
}

// nomineeSchema describes api.Nominee: an agent's id, or an object.
type nomineeSchema struct{}

func (nomineeSchema) Schema(registry huma.Registry) *huma.Schema {
	return &huma.Schema{OneOf: []*huma.Schema{{Type: huma.TypeString}, registry.Schema(reflect.TypeFor[api.Party](), true, "")}}
}
