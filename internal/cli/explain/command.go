package explain

import (
	"slices"
	"strconv"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"quorate/internal/api"
)

// commands spells a remedy for a shell. Words in capitals are for the user to fill in.
func commands(task api.Task, remedy api.Remedy) []string {
	onTask := func(verb string, flags ...string) []string { return []string{TaskCommand(task.ID, verb, flags...)} }
	round, role := strconv.Itoa(task.Round), string(remedy.Role)
	kind, who, anyone := "--agent", remedy.AgentID, "AGENT"
	if remedy.UserID != "" {
		kind, who, anyone = "--user", remedy.UserID, "PERSON"
	}

	switch remedy.Action {
	case api.RemedyApprove:
		return onTask("approve", "--round", round)
	case api.RemedyRequestChanges:
		return onTask("request-changes", "--round", round, "--comment", "REASON")
	case api.RemedySeat:
		if who == "" {
			return append(onTask("seat", "--role", role, "--agent", "AGENT"), onTask("seat", "--role", role, "--user", "PERSON")...)
		}
		return onTask("seat", "--role", role, kind, who)
	case api.RemedyReplace:
		return onTask("seat", "--role", role, kind, anyone, "--replaces", who)
	case api.RemedyUnseat:
		return onTask("unseat", "--role", role, kind, who)
	case api.RemedyReassign:
		return onTask("reassign", "--agent", "AGENT")
	case api.RemedyWake:
		return onTask("wake", kind, who)
	case api.RemedyMove:
		if remedy.Override {
			return onTask("move", "--step", remedy.StepID, "--round", round, "--reason", "REASON")
		}
		return onTask("move", "--step", remedy.StepID, "--round", round)
	case api.RemedyReevaluate:
		return onTask("reevaluate")
	case api.RemedySubmit:
		return onTask("submit", "--revision", "REVISION")
	case api.RemedyCancel:
		return onTask("cancel", "--reason", "REASON")
	case api.RemedyMigrate:
		return []string{Command("workflow", "push", "FILE"), commandOn("workflow", "migrate", task.WorkflowID)}
	case api.RemedyAddAgent:
		return []string{commandOn("agent", "add", who)}
	case api.RemedyCreateKey:
		return []string{Command("keys", "create", "--remote", "--role", "user", "--subject", who)}
	case api.RemedyEnablePerson:
		return []string{commandOn("person", "enable", who)}
	case api.RemedyEditGroup:
		return []string{commandOn("group", "add", remedy.Group) + " PERSON"}
	case api.RemedyStartWorker:
		return []string{"QUORATE_KEY=KEY " + Command("work", "--", "COMMAND")}
	default:
		return nil
	}
}

// TaskCommand spells a command that acts on a task.
func TaskCommand(id, verb string, flags ...string) string {
	return commandOn("task", verb, id, flags...)
}

// commandOn keeps an id that starts with a dash from being read as a flag.
func commandOn(noun, verb, id string, flags ...string) string {
	if strings.HasPrefix(id, "-") {
		return Command(slices.Concat([]string{noun, verb}, flags, []string{"--", id})...)
	}
	return Command(slices.Concat([]string{noun, verb, id}, flags)...)
}

// Command spells a command line of quorate.
func Command(words ...string) string { return "quorate " + shellescape.QuoteCommand(words) }
