package store

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"quorate/internal/audit"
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
	key := workflowKey(id, version)
	if flow, cached := s.workflows.Get(key); cached {
		return flow, nil
	}
	record, err := get(ctx, s, key, decode[workflowRecord])
	if record == nil {
		return nil, err
	}
	flow := record.model()
	s.workflows.Add(key, flow)
	return flow, nil
}

// LatestWorkflow reads the newest version of a workflow.
func (s *Store) LatestWorkflow(ctx context.Context, id string) (*workflow.Workflow, error) {
	latest, err := get(ctx, s, under(workflowsPrefix, id), decode[summaryRecord])
	switch {
	case latest != nil:
		return s.Workflow(ctx, id, latest.Version)
	case err == nil && id == builtIn.ID:
		return builtIn, nil
	}
	return nil, err
}

// WorkflowSource reads the file that a version came from.
func (s *Store) WorkflowSource(ctx context.Context, origin workflow.Origin) ([]byte, error) {
	source, err := get(ctx, s, sourceKey(origin.SourceID), decode[[]byte])
	if source == nil {
		return nil, cmp.Or(err, fmt.Errorf("the store lacks the workflow file %s", origin.SourceID))
	}
	return *source, nil
}

// Workflows reads the summaries of the workflows, in order of id.
func (s *Store) Workflows(ctx context.Context, afterID string, limit int) ([]workflow.Summary, bool, error) {
	records, more, err := page(ctx, s, workflowsPrefix, afterID, limit, decodeValue[summaryRecord])
	latest := convert(records, summaryRecord.model)
	at, pushed := slices.BinarySearchFunc(latest, builtIn.ID, func(flow workflow.Summary, id string) int { return strings.Compare(flow.ID, id) })
	if onThisPage := afterID < builtIn.ID && (at < len(latest) || !more); onThisPage && !pushed {
		latest = slices.Insert(latest, at, builtIn.Summary())
	}
	return latest, more, err
}

// AddWorkflows writes new versions, all or none, with the file that they came from. A version can be written only once.
func (s *Store) AddWorkflows(ctx context.Context, flows []*workflow.Workflow, source []byte, entries []*audit.Entry) error {
	writes := append(auditWrites(entries...), table.Put(encode(sourceKey(flows[0].Origin.SourceID), source)))
	for _, flow := range flows {
		record := recordOfWorkflow(flow)
		writes = append(writes,
			next(encode(workflowKey(flow.ID, flow.Version), record), 1),
			table.Put(encode(under(workflowsPrefix, flow.ID), record.summaryRecord)))
	}
	return s.commit(ctx, writes...)
}
