package engine

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"quorate/internal/api"
	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/identity"
	"quorate/internal/task"
	"quorate/internal/workflow"
)

// PushWorkflows stores a new version of each workflow in a file that differs from its latest.
// The caller supplies the parsing, so that only the function that needs a parser carries one.
func (e *Engine) PushWorkflows(ctx context.Context, caller *Caller, parse func() (workflow.File, error), dryRun bool) (api.Pushed, error) {
	if err := identity.Admins.Check(caller.Caller, "push a workflow"); err != nil {
		return api.Pushed{}, err
	}
	file, err := parse()
	if err != nil {
		return api.Pushed{}, err
	}
	unregistered, err := e.warnOfUnregistered(ctx, file.Workflows)
	if err != nil {
		return api.Pushed{}, err
	}
	err = e.retry(ctx, func() error {
		changed, err := e.assignVersions(ctx, file.Workflows)
		if err != nil || dryRun || len(changed) == 0 {
			return err
		}
		return e.store.AddWorkflows(ctx, changed)
	})

	pushed := api.Pushed{Warnings: append(append([]string{}, file.Warnings...), unregistered...)}
	for _, flow := range file.Workflows {
		pushed.Workflows = append(pushed.Workflows, api.VersionOf(flow))
	}
	return pushed, err
}

// assignVersions numbers each workflow, and returns those that are new or changed.
func (e *Engine) assignVersions(ctx context.Context, flows []*workflow.Workflow) (changed []*workflow.Workflow, err error) {
	for _, flow := range flows {
		latest, err := e.store.LatestWorkflow(ctx, flow.ID)
		if err != nil {
			return nil, err
		}
		flow.Version = 0
		if latest != nil {
			flow.Version = latest.Version
		}
		if !sameJSON(flow, latest) {
			flow.Version++
			changed = append(changed, flow)
		}
	}
	return changed, nil
}

func sameJSON(a, b *workflow.Workflow) bool {
	first, _ := json.Marshal(a) // A workflow always encodes.
	second, _ := json.Marshal(b)
	return bytes.Equal(first, second)
}

func (e *Engine) warnOfUnregistered(ctx context.Context, flows []*workflow.Workflow) (warnings []string, err error) {
	var ids []string
	for _, flow := range flows {
		ids = append(ids, flow.Agents()...)
	}
	slices.Sort(ids)
	ids = slices.Compact(ids)
	agents, err := e.store.Agents(ctx, ids...)
	for _, id := range ids {
		if !agents[id].exists() {
			warnings = append(warnings, fmt.Sprintf("agent %q is not registered; tasks will wait for it until you add it", id))
		}
	}
	return warnings, err
}

// Workflows lists the workflows at their latest versions.
func (e *Engine) Workflows(ctx context.Context, caller *Caller, page api.Page) (api.WorkflowList, error) {
	if err := identity.Readers.Check(caller.Caller, "list workflows"); err != nil {
		return api.WorkflowList{}, err
	}
	flows, more, err := fillPage("workflows", page, func(after string, n int) ([]row[api.WorkflowVersion], bool, error) {
		found, more, err := e.store.Workflows(ctx, after, n)
		return rowsOf(found, func(flow api.WorkflowVersion) (string, *api.WorkflowVersion) { return flow.ID, &flow }), more, err
	})
	return api.WorkflowList{Workflows: flows, More: more}, err
}

// Workflow returns a version of a workflow, or for version 0 its latest.
func (e *Engine) Workflow(ctx context.Context, caller *Caller, id string, version int) (*workflow.Workflow, error) {
	if err := identity.Keyholders.Check(caller.Caller, "read a workflow"); err != nil {
		return nil, err
	}
	return e.findWorkflow(ctx, id, version, refusal.NotFound)
}

func (e *Engine) findWorkflow(ctx context.Context, id string, version int, ifAbsent refusal.Code) (flow *workflow.Workflow, err error) {
	switch {
	case limits.CheckID("id", id) != nil:
	case version == 0:
		flow, err = e.store.LatestWorkflow(ctx, id)
	default:
		if flow, err = e.store.Workflow(ctx, id, version); flow == nil && err == nil {
			return nil, ifAbsent.Errorf("there is no version %d of workflow %q; leave version out for the latest", version, id)
		}
	}
	if flow == nil && err == nil {
		return nil, ifAbsent.Errorf("there is no workflow %.128q; push it first, or list the workflows to find its id", id)
	}
	return flow, err
}

// withWorkflow pairs a head with the version of its workflow that it runs on.
func (e *Engine) withWorkflow(ctx context.Context, head *task.Head) (task.Task, error) {
	if head.WorkflowID == "" {
		return task.Of(head, nil), nil
	}
	flow, err := e.store.Workflow(ctx, head.WorkflowID, head.WorkflowVersion)
	if err != nil {
		return task.Task{}, err
	}
	if flow == nil || flow.Step(head.StepID) == nil {
		return task.Task{}, fmt.Errorf("task %q stands at step %q of version %d of workflow %q, which the store lacks", head.ID, head.StepID, head.WorkflowVersion, head.WorkflowID)
	}
	return task.Of(head, flow), nil
}
