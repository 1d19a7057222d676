package rest

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"quorate/internal/api"
	"quorate/internal/engine"
	"quorate/internal/workflow"
)

const yamlType = "application/yaml"

func workflows(files Files) Routes {
	type push struct {
		DryRun  bool   `query:"dry_run" doc:"Check the file, and store nothing."`
		Force   bool   `query:"force" doc:"Store a bad guard, which then never fires and shows as stuck."`
		RawBody []byte `contentType:"application/yaml"`
	}
	type versionQuery struct {
		ByID
		Version int `query:"version" minimum:"1" doc:"The latest if left out."`
	}
	type migration struct {
		ByID
		api.Page
		DryRun bool `query:"dry_run" doc:"Report what would happen, and change nothing."`
		Body   *NoFields
	}
	type source struct {
		ContentType string `header:"Content-Type"`
		Body        []byte
	}
	return func(r *Router) {
		handle(r, op{"POST /workflows", "pushWorkflows", "Store the workflows in a YAML or JSON file", http.StatusCreated},
			func(ctx context.Context, caller *engine.Caller, in *push) (api.Pushed, error) {
				return r.Engine.PushWorkflows(ctx, caller, in.RawBody, func(source []byte) (workflow.File, error) { return files.Parse(source, in.Force) }, in.DryRun)
			})
		handle(r, op{"GET /workflows", "listWorkflows", "List workflows", http.StatusOK},
			func(ctx context.Context, caller *engine.Caller, in *api.Page) (api.WorkflowList, error) {
				return r.Engine.Workflows(ctx, caller, *in)
			})
		handle(r, op{"GET /workflows/{id}", "getWorkflow", "Read a workflow", http.StatusOK},
			func(ctx context.Context, caller *engine.Caller, in *versionQuery) (api.WorkflowReply, error) {
				flow, err := r.Engine.Workflow(ctx, caller, in.ID, in.Version)
				return api.WorkflowReply{Workflow: flow}, err
			})
		getSource := r.operation(op{"GET /workflows/{id}/source", "getWorkflowSource", "Read a workflow's file, as it was pushed", http.StatusOK})
		getSource.Responses = map[string]*huma.Response{"200": {
			Description: "The file, or an equivalent one if the version was stored without it.",
			Content:     map[string]*huma.MediaType{yamlType: {Schema: &huma.Schema{Type: huma.TypeString}}},
		}}
		register(r, getSource, func(ctx context.Context, caller *engine.Caller, in *versionQuery) (*source, error) {
			text, err := r.Engine.WorkflowSource(ctx, caller, in.ID, in.Version, files.Format)
			return &source{yamlType, text}, err
		})
		handle(r, op{"POST /workflows/{id}/migrate", "migrate", "Bring a workflow's tasks to its latest version", http.StatusOK},
			func(ctx context.Context, caller *engine.Caller, in *migration) (api.Migration, error) {
				return r.Engine.Migrate(ctx, caller, in.ID, in.DryRun, in.Page)
			})
	}
}
