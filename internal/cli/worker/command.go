package worker

import (
	"os"
	"slices"
	"strings"

	"quorate/internal/cli/worker/supervisor"
)

const runVariable = "QUORATE_RUN_ID"

// job is the command as one run starts it. TakeKey has cleared the environment of keys.
func (a *attempt) job() supervisor.Job {
	job := supervisor.Job{Path: a.worker.program, Args: a.worker.Command, Stdin: a.Prompt}
	inherited := without(os.Environ(), "QUORATE_DATA")
	if a.tree != nil {
		job.Dir, job.Lock, job.Stdin = a.tree.Path, a.tree.LockPath(), a.Prompt+"\n"+a.tree.Instructions()
		inherited = a.tree.Environment(inherited)
	}
	job.Env = with(inherited, map[string]string{
		"QUORATE_MCP_URL": a.MCPURL,
		"QUORATE_TOKEN":   a.Token,
		"QUORATE_TASK_ID": a.Run.TaskID,
		runVariable:       a.Run.ID,
		"QUORATE_ROLE":    string(a.Run.Role),
		"QUORATE_HANDOFF": a.handoffPath,
		// A revision is any text, and an environment cannot hold this one character.
		"QUORATE_REVISION": strings.ReplaceAll(a.Handoff.Revision, "\x00", "\uFFFD"),
	})
	return job
}

func with(environment []string, values map[string]string) []string {
	for name, value := range values {
		environment = append(without(environment, name), name+"="+value)
	}
	return environment
}

func without(environment []string, names ...string) []string {
	return slices.DeleteFunc(environment, func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(names, name)
	})
}
