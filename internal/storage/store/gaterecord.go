package store

import (
	"time"

	"quorate/internal/policy"
	"quorate/internal/workflow"
)

type gateRecord struct {
	Pass            string              `cbor:"pass"`
	Reject          string              `cbor:"reject"`
	Require         []requirementRecord `cbor:"require"`
	RemindAfter     time.Duration       `cbor:"remind_after,omitempty"`
	AllowSelfReview bool                `cbor:"allow_self_review,omitempty"`
	PassIfNoneApply bool                `cbor:"pass_if_none_apply,omitempty"`
}

type requirementRecord struct {
	Name            string              `cbor:"name"`
	WhenPaths       []string            `cbor:"when_paths,omitempty"`
	WhenLabels      []string            `cbor:"when_labels,omitempty"`
	UnlessOnlyPaths []string            `cbor:"unless_only_paths,omitempty"`
	AllOf           []requirementRecord `cbor:"all_of,omitempty"`
	AnyOf           []requirementRecord `cbor:"any_of,omitempty"`
	Codeowners      bool                `cbor:"codeowners,omitempty"`
	Panel           panelRecord         `cbor:"panel,omitzero"`
	Threshold       policy.Threshold    `cbor:"threshold,omitempty"`
	EscalateAfter   time.Duration       `cbor:"escalate_after,omitempty"`
	EscalateTo      *panelRecord        `cbor:"escalate_to,omitempty"`
}

type panelRecord struct {
	Roles  []policy.Role `cbor:"roles,omitempty"`
	Agents []string      `cbor:"agents,omitempty"`
	People []string      `cbor:"people,omitempty"`
	Groups []string      `cbor:"groups,omitempty"`
}

func (r *gateRecord) model() *workflow.Gate {
	if r == nil {
		return nil
	}
	return &workflow.Gate{
		Pass: r.Pass, Reject: r.Reject, Require: convert(r.Require, requirementRecord.model),
		RemindAfter: r.RemindAfter, AllowSelfReview: r.AllowSelfReview, PassIfNoneApply: r.PassIfNoneApply,
	}
}

func recordOfGate(g *workflow.Gate) *gateRecord {
	if g == nil {
		return nil
	}
	return &gateRecord{
		Pass: g.Pass, Reject: g.Reject, Require: convert(g.Require, recordOfRequirement),
		RemindAfter: g.RemindAfter, AllowSelfReview: g.AllowSelfReview, PassIfNoneApply: g.PassIfNoneApply,
	}
}

func (r requirementRecord) model() policy.Requirement {
	requirement := policy.Requirement{
		Name: r.Name, When: policy.Condition{Paths: r.WhenPaths, Labels: r.WhenLabels}, UnlessOnlyPaths: r.UnlessOnlyPaths,
		AllOf: convert(r.AllOf, requirementRecord.model), AnyOf: convert(r.AnyOf, requirementRecord.model),
		Codeowners: r.Codeowners, Panel: policy.Panel(r.Panel), Threshold: r.Threshold,
	}
	if r.EscalateTo != nil {
		requirement.Escalation = &policy.Escalation{After: r.EscalateAfter, Panel: policy.Panel(*r.EscalateTo)}
	}
	return requirement
}

func recordOfRequirement(r policy.Requirement) requirementRecord {
	record := requirementRecord{
		Name: r.Name, WhenPaths: r.When.Paths, WhenLabels: r.When.Labels, UnlessOnlyPaths: r.UnlessOnlyPaths,
		AllOf: convert(r.AllOf, recordOfRequirement), AnyOf: convert(r.AnyOf, recordOfRequirement),
		Codeowners: r.Codeowners, Panel: panelRecord(r.Panel), Threshold: r.Threshold,
	}
	if r.Escalation != nil {
		record.EscalateAfter, record.EscalateTo = r.Escalation.After, (*panelRecord)(&r.Escalation.Panel)
	}
	return record
}
