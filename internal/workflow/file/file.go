// Package file compiles workflow files, in YAML or JSON, into the workflow model.
//
// A slip in a file must never lower a gate's bar. So whatever could be a mistyped
// or misplaced guard, seat, move or safeguard is refused. Whatever else is not carried out is named in one warning.
package file

import (
	"encoding/json"
	"fmt"

	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/workflow"
)

// The limits that only a file has.
const (
	maxWorkflows   = 20
	maxActions     = 20 // of each kind, in one step
	maxReasonChars = 128
	maxTaskPrompts = 2
	// maxCompiledBytes leaves room in a 400 KB DynamoDB item.
	maxCompiledBytes = 350_000
)

// Parse compiles a file. The same bytes always give the same result, and an error is a *refusal.Error.
// With force, a faulty guard is a warning, and its move gets a guard that can never fire.
func Parse(data []byte, force bool) (workflow.File, error) {
	if len(data) > limits.MaxWorkflowBytes {
		return workflow.File{}, refusal.TooLarge.Errorf("the workflow file has %d bytes, past the limit of %d KiB; split it, or shorten its prompts",
			len(data), limits.MaxWorkflowBytes>>10)
	}
	top := place{report: &report{force: force}}
	var workflows []*workflow.Workflow
	if root := top.decode(data); !top.refused() {
		workflows = top.workflows(root)
	}
	if top.refused() {
		return workflow.File{}, top.refusal()
	}
	return workflow.File{Workflows: workflows, Warnings: top.warningLines()}, nil
}

func (p place) workflows(root *node) []*workflow.Workflow {
	var workflows []*workflow.Workflow
	lines := map[string]int{}
	items := p.unwrap(root)
	for i, n := range items {
		at := p
		if len(items) > 1 {
			at = p.in(label("workflow", n, i))
		}
		w := at.workflow(n)
		if line, taken := lines[w.ID]; taken && w.ID != "" {
			p.fault(n, "the workflow on line %d has the id %s too; give each its own id or name", line, quote(w.ID))
		}
		lines[w.ID] = n.line
		p.checkSize(n, w)
		workflows = append(workflows, w)
	}
	return workflows
}

// unwrap returns the workflows of an export, or the one that a native file is.
func (p place) unwrap(root *node) []*node {
	list := root.get("workflows")
	if list == nil {
		return []*node{root}
	}
	p.keys(root, exportKeys)
	if kind := p.word(root, "type"); kind != "" && kind != exportType {
		p.fault(root.get("type"), "type is %s, but a file of workflows has the type %s", quote(kind), exportType)
	}
	items := p.list(root, "workflows")
	if len(items) == 0 || len(items) > maxWorkflows {
		p.fault(list, "workflows has %d entries; a file holds from 1 to %d", len(items), maxWorkflows)
		return nil
	}
	return items
}

func (p place) checkSize(n *node, w *workflow.Workflow) {
	compiled, err := json.Marshal(w)
	if err != nil {
		panic(fmt.Errorf("the workflow model is not JSON: %w", err))
	}
	if len(compiled) > maxCompiledBytes {
		p.check(n, refusal.TooLarge.Errorf("workflow %s takes %d bytes once compiled, past the limit of %d; shorten its prompts",
			quote(w.ID), len(compiled), maxCompiledBytes))
	}
}
