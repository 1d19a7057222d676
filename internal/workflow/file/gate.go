package file

import (
	"cmp"
	"regexp"
	"slices"

	"quorate/internal/policy"
	"quorate/internal/workflow"
)

const gateExample = "gate: {require: [{groups: [backend], count: 2}]}"

// gate reads a step's gate block, if it has one. Force excuses nothing in it.
func (p place) gate(steps outline, index int) *workflow.Gate {
	n := steps[index].source.get("gate")
	if n == nil {
		p.checkGateInPrompt(steps[index].source)
		return nil
	}
	gate := &workflow.Gate{}
	if n.kind != mapping {
		p.fault(n, "gate is %s; write it as in %s, and check the indentation", n.describe(), gateExample)
		return gate
	}
	p = p.in("gate")
	p.gateKeys(n, gateKeys)
	gate.Pass, gate.Reject = p.passStep(n, steps, index), p.rejectStep(n, steps, index)
	if gate.Pass == gate.Reject && gate.Pass != "" {
		p.fault(cmp.Or(n.get("reject"), n), "pass and reject both lead to %s; set reject to the step where the work is done", quote(gate.Pass))
	}
	gate.RemindAfter = p.duration(n, "remind_after")
	gate.AllowSelfReview = p.filledFlag(n, "allow_self_review")
	gate.PassIfNoneApply = p.filledFlag(n, "pass_if_none_apply")

	if n.get("require") == nil {
		p.fault(n, "require is missing; list who must approve, as in %s", gateExample)
	}
	gate.Require = (&requirementReader{names: map[string]int{}}).list(p, n.get("require"), 1)
	if len(gate.Require) > 0 && allSkippable(gate.Require) && !gate.PassIfNoneApply {
		p.fault(n.get("require"), "every requirement has a when, an unless or codeowners, so all could be skipped; add one that always applies, or say pass_if_none_apply: true")
	}
	return gate
}

// filledFlag leaves a key with no value to gateKeys, which has refused it.
func (p place) filledFlag(parent *node, key string) bool {
	return !parent.get(key).blank() && p.flag(parent, key, false)
}

var gateInText = regexp.MustCompile(`(?s)(^|\s)gate:.*\brequire:`)

// checkGateInPrompt finds a gate that was indented under a prompt, and so became its text.
func (p place) checkGateInPrompt(step *node) {
	for _, entry := range step.children {
		if gateInText.MatchString(entry.text) {
			p.fault(entry, "the text of %s holds a gate, which would hold nothing back there; indent gate as far as %[1]s", quote(entry.key))
		}
	}
}

func (p place) passStep(gate *node, steps outline, index int) string {
	switch {
	case gate.get("pass") != nil:
		return p.otherStep(gate, "pass", steps, index)
	case index == len(steps)-1:
		p.fault(gate, "there is no step to pass to; add one after the gate, such as {id: done}")
		return ""
	}
	return steps[index+1].id
}

func (p place) rejectStep(gate *node, steps outline, index int) string {
	if gate.get("reject") != nil {
		return p.otherStep(gate, "reject", steps, index)
	}
	for _, earlier := range slices.Backward(steps[:index]) {
		if !isGate(earlier.source) {
			return earlier.id
		}
	}
	p.fault(gate, "there is no step to reject to; add one before the gate, such as {id: work}, or name one in reject")
	return ""
}

func (p place) otherStep(gate *node, key string, steps outline, index int) string {
	switch id := p.id(gate, key); {
	case id == "":
	case id == steps[index].id:
		p.fault(gate.get(key), "%s names the gate's own step; name another, or leave %[1]s out", key)
	case steps.withID(id) == nil:
		p.fault(gate.get(key), "there is no step %s; %s", quote(id), p.adviseStep(steps, id))
	default:
		return id
	}
	return ""
}

// isGate reports whether a step is written as a gate, in either way.
func isGate(step *node) bool {
	return step.get("gate") != nil || step.get("events").get(onTurnComplete).holds(looksLikeGuard)
}

func allSkippable(requirements []policy.Requirement) bool {
	for i := range requirements {
		r := &requirements[i]
		conditional := r.Codeowners || len(r.When.Paths)+len(r.When.Labels)+len(r.UnlessOnlyPaths) > 0
		if !conditional && (r.IsLeaf() || !allSkippable(r.Parts())) {
			return false
		}
	}
	return true
}

// addWorkSteps has the runner work at the steps with no events that lead up to a gate block:
// the one directly before it, and all from the one that it rejects to.
func addWorkSteps(steps outline, w *workflow.Workflow) {
	for at := range w.Steps {
		gate := w.Steps[at].Gate
		if gate == nil {
			continue
		}
		first := max(at-1, 0)
		if rejectAt := w.Position(gate.Reject); rejectAt >= 0 {
			first = min(first, rejectAt)
		}
		for i := first; i < at; i++ {
			// Where an earlier gate passes to the same step as this one, that step is their end.
			sharedEnd := w.Steps[i].ID == gate.Pass && slices.ContainsFunc(w.Steps[:i], func(s workflow.Step) bool { return s.Gate != nil && s.Gate.Pass == gate.Pass })
			if step := &w.Steps[i]; steps[i].bare() && len(step.Moves) == 0 && !sharedEnd {
				step.Wakes, step.Moves = []workflow.Wake{{Role: policy.Runner}}, []workflow.Move{{To: w.Steps[i+1].ID}}
			}
		}
	}
}

func (s slot) bare() bool { return s.source.get("events") == nil && s.source.get("gate") == nil }
