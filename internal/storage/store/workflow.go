package store

import (
	"context"
	"slices"
	"strings"

	"quorate/internal/api"
	"quorate/internal/storage/table"
	"quorate/internal/workflow"
)

// builtIn is version 1 of the default workflow, which has no item. Pushing that id makes version 2.
var builtIn = workflow.Default()

// Workflow reads one version of a workflow.
func (s *Store) Workflow(ctx context.Context, id string, version int) (*workflow.Workflow, error) {
	if id == builtIn.ID && version == builtIn.Version {
		return builtIn, nil
	}
	name := api.WorkflowVersion{ID: id, Version: version}
	if flow, cached := s.workflows.Get(name); cached {
		return flow, nil
	}
	flow, err := get(ctx, s, workflowKey(id, version), decode[workflow.Workflow])
	if flow != nil {
		s.workflows.Add(name, flow)
	}
	return flow, err
}

// LatestWorkflow reads the newest version of a workflow.
func (s *Store) LatestWorkflow(ctx context.Context, id string) (*workflow.Workflow, error) {
	latest, err := get(ctx, s, under(workflowsPrefix, id), decode[api.WorkflowVersion])
	switch {
	case latest != nil:
		return s.Workflow(ctx, id, latest.Version)
	case err == nil && id == builtIn.ID:
		return builtIn, nil
	}
	return nil, err
}

// Workflows reads the names of the workflows, in order of id.
func (s *Store) Workflows(ctx context.Context, afterID string, limit int) ([]api.WorkflowVersion, bool, error) {
	latest, more, err := page(ctx, s, workflowsPrefix, afterID, limit, decodeValue[api.WorkflowVersion])
	at, pushed := slices.BinarySearchFunc(latest, builtIn.ID, func(flow api.WorkflowVersion, id string) int { return strings.Compare(flow.ID, id) })
	if onThisPage := afterID < builtIn.ID && (at < len(latest) || !more); onThisPage && !pushed {
		latest = slices.Insert(latest, at, api.VersionOf(builtIn))
	}
	return latest, more, err
}

// AddWorkflows writes new versions, all or none. A version can be written only once.
func (s *Store) AddWorkflows(ctx context.Context, flows []*workflow.Workflow) error {
	var writes []table.Write
	for _, flow := range flows {
		writes = append(writes,
			next(encode(workflowKey(flow.ID, flow.Version), flow), 1),
			table.Put(encode(under(workflowsPrefix, flow.ID), api.VersionOf(flow))))
	}
	return s.commit(ctx, writes...)
}
