package view

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"quorate/internal/policy"
	"quorate/internal/task"
)

// maxListed keeps a sentence short, however large the panel.
const maxListed = 6

func list(names []string) string         { return joined(names, " and ") }
func alternatives(names []string) string { return joined(names, " or ") }

func joined(names []string, last string) string {
	if len(names) > maxListed {
		names = append(slices.Clone(names[:maxListed-1]), strconv.Itoa(len(names)-maxListed+1)+" more")
	}
	if n := len(names) - 1; n > 0 {
		return strings.Join(names[:n], ", ") + last + names[n]
	}
	return strings.Join(names, "")
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// duration spells a time as a workflow file does, such as 1d12h.
func duration(d time.Duration) (text string) {
	const day = 24 * time.Hour
	if d >= day {
		text = strconv.Itoa(int(d/day)) + "d"
	}
	if d%day != 0 {
		text += strings.NewReplacer("h0m0s", "h", "m0s", "m").Replace((d % day).String())
	}
	return text
}

func memberIDs(members []policy.Member) []string {
	return each(members, func(m policy.Member) string { return m.ID })
}

func panelNames(p policy.Panel) []string {
	return slices.Concat(p.Agents, p.People, each(p.Groups, func(group string) string { return "group " + group }))
}

func stepName(t task.Task, stepID string) string {
	if step := t.Workflow.Step(stepID); step != nil {
		return cmp.Or(step.Name, stepID)
	}
	return stepID
}
