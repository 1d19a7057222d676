package workflow

import "quorate/internal/policy"

// DefaultID names the built-in workflow.
const DefaultID = "office-default"

// Default returns version 1 of the built-in workflow. Stored tasks refer to it, so it never changes.
// It is code, not a file, so that the functions which only judge verdicts carry no parser.
func Default() *Workflow {
	return &Workflow{
		ID: DefaultID, Version: 1, Name: "Office default", StartStepID: "work",
		Steps: []Step{
			{ID: "backlog", Name: "Backlog"},
			{ID: "work", Name: "Work", Wakes: []Wake{{Role: policy.Runner}}, Moves: []Move{{To: "review"}}},
			defaultGate("review", "Review", Cast{Role: policy.Reviewer, AllowSelfReview: true}, "approval"),
			defaultGate("approval", "Approval", Cast{Role: policy.Approver}, "done"),
			{ID: "done", Name: "Done"},
		},
	}
}

func defaultGate(id, name string, cast Cast, next string) Step {
	guard := func(threshold policy.Threshold) *policy.Guard {
		return &policy.Guard{Variant: policy.WaitForQuorum, Role: cast.Role, Threshold: threshold}
	}
	return Step{
		ID: id, Name: name,
		Casts: []Cast{cast},
		Wakes: []Wake{{Role: cast.Role, Reason: id + "_started"}},
		Moves: []Move{{To: next, Guard: guard(policy.AllApprove)}, {To: "work", Guard: guard(policy.AnyReject)}},
	}
}
