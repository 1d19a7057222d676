package explain

import (
	"fmt"
	"slices"
	"strings"

	"quorate/internal/api"
)

// Requirements prints a gate's tree: where each requirement stands, who approved, who may, and why it applies or was skipped.
func Requirements(requirements []api.Requirement) string {
	var text strings.Builder
	writeRequirements(&text, "", requirements)
	return text.String()
}

func writeRequirements(text *strings.Builder, indent string, requirements []api.Requirement) {
	for _, r := range requirements {
		fmt.Fprintf(text, "%s- %s: %s\n", indent, OneLine(r.Name), progress(r))
		parts := slices.Concat(r.AllOf, r.AnyOf)
		detail := func(label string, values ...string) {
			if line := OneLine(strings.Join(values, ", ")); line != "" {
				fmt.Fprintf(text, "%s    %s: %s\n", indent, label, line)
			}
		}
		if len(parts) == 0 && r.State != api.Skipped {
			detail("Approved by", r.ApprovedBy...)
			detail("May approve", panel(r.MayApprove)...)
		}
		detail("Why", r.Why)
		writeRequirements(text, indent+"    ", parts)
	}
}

func progress(r api.Requirement) string {
	switch {
	case r.State == api.Skipped:
		return string(r.State)
	case len(r.AnyOf) > 0:
		return fmt.Sprintf("%s, needs any one of its parts", r.State)
	case len(r.AllOf) > 0:
		return fmt.Sprintf("%s, %d of %d parts", r.State, r.ReceivedCount, r.RequiredCount)
	default:
		return fmt.Sprintf("%s, %d of %d", r.State, r.ReceivedCount, r.RequiredCount)
	}
}

func panel(p api.Panel) []string {
	var names []string
	for _, agent := range p.Agents {
		names = append(names, "agent "+agent)
	}
	names = append(names, p.People...)
	for _, group := range p.Groups {
		names = append(names, "group "+group)
	}
	return names
}

// OneLine keeps a user's text from starting a line of its own, which could pass for Quorate's.
func OneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
