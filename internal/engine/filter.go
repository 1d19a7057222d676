package engine

import (
	"cmp"
	"slices"
	"strconv"
	"unicode/utf8"

	"quorate/internal/api"
	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/policy"
	"quorate/internal/task"
)

const (
	openOutcome, anyOutcome = "open", "ended"
	// maxIntersected is how many of a query's words are looked up. The rest are checked against the titles that those find.
	maxIntersected = 4
)

var outcomes = []string{string(task.OutcomeReleased), string(task.OutcomeOverridden), string(task.OutcomeRejected), string(task.OutcomeCancelled)}

func checkFilter(filter api.TaskFilter) error {
	if !slices.Contains([]policy.State{"", policy.Clear, policy.Awaiting, policy.Stuck}, policy.State(filter.State)) {
		return refusal.Invalid.Errorf("state must be clear, awaiting or stuck, not %.40q", filter.State)
	}
	if !slices.Contains([]string{"", "true", "false"}, filter.Attention) && !slices.Contains(task.AttentionCodes, task.AttentionCode(filter.Attention)) {
		return refusal.Invalid.Errorf("attention must be true, false or one of %v, not %.40q", task.AttentionCodes, filter.Attention)
	}
	if !slices.Contains(append([]string{"", openOutcome, anyOutcome}, outcomes...), filter.Outcome) {
		return refusal.Invalid.Errorf("outcome must be open, ended, released, overridden, rejected or cancelled, not %.40q", filter.Outcome)
	}
	if utf8.RuneCountInString(filter.Query) > limits.MaxTitleChars || utf8.RuneCountInString(filter.Label) > limits.MaxIDChars {
		return refusal.Invalid.Errorf("q has a limit of %d characters, and label of %d; shorten it", limits.MaxTitleChars, limits.MaxIDChars)
	}
	for _, id := range [][2]string{{"workflow_id", filter.WorkflowID}, {"step_id", filter.StepID}, {"waiting_on", filter.WaitingOn}} {
		if err := limits.CheckID(id[0], id[1]); id[1] != "" && err != nil {
			return err
		}
	}
	return nil
}

// pass is one part of a list of tasks: those that are in any of some lists, and in each of some others.
type pass struct {
	union, others []task.List
	// keeps leaves out the tasks that another pass gives.
	keeps func(*task.Head) bool
}

func anyHead(*task.Head) bool { return true }

// A head of format 1 is still in the lists of that format, which held open and ended tasks together.
func openOrFormat1(h *task.Head) bool  { return !h.Ended() || h.Format1 }
func endedOrFormat1(h *task.Head) bool { return h.Ended() || h.Format1 }
func onlyOpen(h *task.Head) bool       { return !endedOrFormat1(h) }
func onlyEnded(h *task.Head) bool      { return !openOrFormat1(h) }

// passesFor picks the lists that hold the fewest tasks beside those that match, open tasks first. The groups are those of the person whom the filter waits on.
func passesFor(filter api.TaskFilter, groups []string) []pass {
	list := func(kind task.ListKind, owner string) []task.List {
		return []task.List{{Kind: kind, Owner: owner, Section: filter.WorkflowID}}
	}
	terms := searchLists(filter)
	switch state := policy.State(filter.State); {
	case filter.WaitingOn != "":
		awaiting := list(task.AwaitPerson, filter.WaitingOn)
		for _, group := range groups {
			awaiting = append(awaiting, list(task.AwaitGroup, group)...)
		}
		return []pass{{union: awaiting, keeps: anyHead}}
	case filter.Attention != "" && filter.Attention != "false":
		return []pass{{union: list(task.NeedAttention, ""), keeps: anyHead}}
	case state == policy.Stuck, state == policy.Awaiting && filter.StepID == "" && len(terms) == 0:
		return []pass{{union: list(task.InState, filter.State), keeps: anyHead}}
	}

	open, ended := pass{list(task.OpenTasks, ""), terms, onlyOpen}, pass{[]task.List{{Kind: task.AllTasks}}, terms, endedOrFormat1}
	wanted := []string{filter.Outcome}
	if filter.Outcome == anyOutcome {
		wanted = outcomes
	}
	switch byOutcome := filter.Outcome != "" && filter.Outcome != openOutcome; {
	case byOutcome && (!slices.Contains(wanted, string(task.OutcomeReleased)) || filter.StepID == "" || len(terms) > 0):
		var union []task.List
		for _, outcome := range wanted {
			union = append(union, list(task.WithOutcome, outcome)...)
		}
		return []pass{{union, terms, anyHead}}
	case filter.StepID != "" && len(terms) == 0:
		open, ended = pass{list(task.AtStep, filter.StepID), nil, openOrFormat1}, pass{list(task.EndedAtStep, filter.StepID), nil, onlyEnded}
		if byOutcome {
			return []pass{ended}
		}
	case filter.WorkflowID != "":
		ended.union = []task.List{{Kind: task.InWorkflow, Owner: filter.WorkflowID}}
	case len(terms) > 0:
		ended.union, ended.others = terms[:1], terms[1:]
	}
	if filter.Outcome == openOutcome || filter.State == string(policy.Awaiting) {
		return []pass{open}
	}
	return []pass{open, ended}
}

// searchLists returns the lists of the filter's label and of its query's longest words, which are likely to be the rarest.
func searchLists(filter api.TaskFilter) (lists []task.List) {
	words := task.Words(filter.Query)
	slices.SortStableFunc(words, func(a, b string) int { return len(b) - len(a) })
	for _, word := range words[:min(len(words), maxIntersected)] {
		lists = append(lists, task.List{Kind: task.WithWord, Owner: word})
	}
	if filter.Label != "" {
		lists = append(lists, task.Labelled(filter.Label))
	}
	return lists
}

// matches checks all of a filter but its query, which needs the title.
func matches(filter api.TaskFilter, groups []string, t task.Task, now task.Instant) bool {
	is := func(wanted, actual string) bool { return wanted == "" || wanted == actual }
	hasLabel := filter.Label == "" || slices.ContainsFunc(t.Labels, func(label string) bool { return task.Labelled(label) == task.Labelled(filter.Label) })
	hasOutcome := is(filter.Outcome, cmp.Or(string(t.End.Outcome), openOutcome)) || filter.Outcome == anyOutcome && t.Ended()
	if !t.Exists() || !hasLabel || !is(filter.WorkflowID, t.WorkflowID) || !is(filter.StepID, t.StepID) || !hasOutcome {
		return false
	}
	if filter.State+filter.Attention+filter.WaitingOn == "" {
		return true
	}
	status := t.Status(now)
	hasCode := slices.ContainsFunc(status.Attention, func(a task.Attention) bool { return string(a.Code) == filter.Attention })
	return is(filter.State, string(status.State)) && (hasCode || is(filter.Attention, strconv.FormatBool(len(status.Attention) > 0))) &&
		(filter.WaitingOn == "" || t.Awaits(status, policy.Person(filter.WaitingOn), groups))
}
