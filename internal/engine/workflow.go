package engine

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"

	"quorate/internal/api"
	"quorate/internal/api/paging"
	"quorate/internal/api/view"
	"quorate/internal/audit"
	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/identity"
	"quorate/internal/policy"
	"quorate/internal/storage/retry"
	"quorate/internal/task"
	"quorate/internal/workflow"
)

// PushWorkflows stores a new version of each workflow in a file that differs from its latest.
// The caller supplies the parsing, so that only the function that needs a parser carries one.
func (e *Engine) PushWorkflows(ctx context.Context, caller *Caller, source []byte, parse func([]byte) (workflow.File, error), dryRun bool) (api.Pushed, error) {
	if err := identity.Admins.Check(caller.Caller, "push a workflow"); err != nil {
		return api.Pushed{}, err
	}
	file, err := parse(source)
	if err != nil {
		return api.Pushed{}, err
	}
	unregistered, err := e.warnOfUnregistered(ctx, file.Workflows)
	if err != nil {
		return api.Pushed{}, err
	}
	request, digest := e.directory.Request(caller.Caller), sha256.Sum256(source)
	origin := workflow.Origin{Author: caller.Subject, PushedAt: request.At.Time(), SourceID: hex.EncodeToString(digest[:])}

	pushed := api.Pushed{Replaced: []api.WorkflowVersion{}, Warnings: append(append([]string{}, file.Warnings...), unregistered...)}
	err = retry.Do(ctx, e.env, func() error {
		changed, replaced, err := e.assignVersions(ctx, file.Workflows, origin)
		if err != nil || len(changed) == 0 {
			return err
		}
		if pushed.Replaced = replaced; dryRun {
			return nil
		}
		entries := make([]*audit.Entry, len(changed))
		for i, flow := range changed {
			entries[i] = request.Did(audit.WorkflowPushed, api.AuditDetails{WorkflowID: flow.ID, WorkflowVersion: flow.Version, Name: flow.Name})
			entries[i].ID += fmt.Sprintf("-%02d", i)
		}
		return e.store.AddWorkflows(ctx, changed, source, entries)
	})
	for _, flow := range file.Workflows {
		pushed.Workflows = append(pushed.Workflows, view.WorkflowVersion(flow.Summary()))
	}
	return pushed, err
}

// assignVersions numbers each workflow, and returns those that are new or changed, and the versions that they follow.
func (e *Engine) assignVersions(ctx context.Context, flows []*workflow.Workflow, origin workflow.Origin) (changed []*workflow.Workflow, replaced []api.WorkflowVersion, err error) {
	replaced = []api.WorkflowVersion{}
	for _, flow := range flows {
		latest, err := e.store.LatestWorkflow(ctx, flow.ID)
		if err != nil {
			return nil, nil, err
		}
		if flow.Version = 0; latest != nil {
			if flow.Version, flow.Origin = latest.Version, latest.Origin; sameDefinition(flow, latest) {
				continue
			}
			replaced = append(replaced, view.WorkflowVersion(latest.Summary()))
		}
		flow.Version, flow.Origin = flow.Version+1, origin
		changed = append(changed, flow)
	}
	return changed, replaced, nil
}

func sameDefinition(a, b *workflow.Workflow) bool {
	first, _ := json.Marshal(view.Workflow(a)) // A workflow always encodes.
	second, _ := json.Marshal(view.Workflow(b))
	return bytes.Equal(first, second)
}

// warnOfUnregistered names the agents, people and groups that the workflows name, and that do not exist or cannot vote.
func (e *Engine) warnOfUnregistered(ctx context.Context, flows []*workflow.Workflow) (warnings []string, err error) {
	var agents, people, groups []string
	for _, flow := range flows {
		agents, people, groups = append(agents, flow.Agents()...), append(people, flow.People()...), append(groups, flow.Groups()...)
	}
	var named []policy.Participant
	for _, id := range distinct(agents) {
		named = append(named, policy.Agent(id))
	}
	for _, id := range distinct(people) {
		named = append(named, policy.Person(id))
	}
	groups = distinct(groups)
	roster, err := e.directory.Roster(ctx, named, groups, nil)
	if err != nil {
		return nil, err
	}
	for _, p := range named {
		if warning := warnOfAbsence(p, roster.Standings[p]); warning != "" {
			warnings = append(warnings, warning)
		}
	}
	for _, id := range groups {
		if len(roster.Members[id]) == 0 {
			warnings = append(warnings, fmt.Sprintf("group %q does not exist, or has nobody in it; tasks that need it will be stuck until it has members", id))
		}
	}
	return warnings, nil
}

func warnOfAbsence(p policy.Participant, standing task.Standing) string {
	switch {
	case standing.Presence == task.Present:
		return ""
	case !p.Person:
		return fmt.Sprintf("agent %q is not registered; tasks will wait for it until you add it", p.ID)
	case standing.SpeltAs != "":
		return fmt.Sprintf("there is no person %q; did you mean %q?", p.ID, standing.SpeltAs)
	case standing.Presence == task.Disabled:
		return fmt.Sprintf("person %q is disabled; tasks will wait for them until they are enabled or replaced", p.ID)
	}
	return fmt.Sprintf("nobody can vote as %q yet; tasks will wait until that person has a key", p.ID)
}

func distinct(ids []string) []string { return slices.Compact(slices.Sorted(slices.Values(ids))) }

// Workflows lists the workflows at their latest versions.
func (e *Engine) Workflows(ctx context.Context, caller *Caller, page api.Page) (api.WorkflowList, error) {
	if err := identity.Readers.Check(caller.Caller, "list workflows"); err != nil {
		return api.WorkflowList{}, err
	}
	flows, more, err := paging.Fill("workflows", page, func(after string, n int) ([]paging.Row[api.WorkflowVersion], bool, error) {
		found, more, err := e.store.Workflows(ctx, after, n)
		return paging.RowsOf(found, func(flow workflow.Summary) (string, *api.WorkflowVersion) {
			return flow.ID, new(view.WorkflowVersion(flow))
		}), more, err
	})
	return api.WorkflowList{Workflows: flows, More: more}, err
}

// Workflow returns a version of a workflow, or for version 0 its latest.
func (e *Engine) Workflow(ctx context.Context, caller *Caller, id string, version int) (api.Workflow, error) {
	if err := identity.Keyholders.Check(caller.Caller, "read a workflow"); err != nil {
		return api.Workflow{}, err
	}
	flow, err := e.findWorkflow(ctx, id, version, refusal.NotFound)
	if err != nil {
		return api.Workflow{}, err
	}
	return view.Workflow(flow), nil
}

// WorkflowSource returns the file of a version, or for version 0 of the latest. One that was stored without its file is formatted.
func (e *Engine) WorkflowSource(ctx context.Context, caller *Caller, id string, version int, format func(*workflow.Workflow) ([]byte, error)) ([]byte, error) {
	if err := identity.Readers.Check(caller.Caller, "read a workflow's file"); err != nil {
		return nil, err
	}
	switch flow, err := e.findWorkflow(ctx, id, version, refusal.NotFound); {
	case err != nil:
		return nil, err
	case flow.Origin.SourceID == "":
		return format(flow)
	default:
		return e.store.WorkflowSource(ctx, flow.Origin)
	}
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
