package api

import "time"

// WorkflowVersion names one version of a workflow.
type WorkflowVersion struct {
	ID       string    `json:"id"`
	Version  int       `json:"version"`
	Name     string    `json:"name"`
	Author   string    `json:"author,omitempty" doc:"Who pushed it."`
	PushedAt time.Time `json:"pushed_at,omitzero"`
}

// Pushed answers a workflow file.
type Pushed struct {
	Workflows []WorkflowVersion `json:"workflows"`
	Replaced  []WorkflowVersion `json:"replaced" doc:"The versions that were the latest until this push."`
	Warnings  []string          `json:"warnings"`
}

// WorkflowList is a page of workflows at their latest versions, by id.
type WorkflowList struct {
	Workflows []WorkflowVersion `json:"workflows"`
	More
}

// Items implements List.
func (l WorkflowList) Items() []WorkflowVersion { return l.Workflows }

// WorkflowReply carries one version of a workflow, as it was compiled from its file.
type WorkflowReply struct {
	Workflow Workflow `json:"workflow"`
}

// Migration reports on one page of a workflow's tasks.
type Migration struct {
	Version    int            `json:"version" doc:"The version that tasks were brought to."`
	Migrated   []string       `json:"migrated"`
	Moved      []MigratedMove `json:"moved" doc:"The tasks that the new version moved or ended."`
	Released   []string       `json:"released" doc:"Those of them that it released."`
	DryRun     bool           `json:"dry_run,omitempty" doc:"Nothing was changed."`
	LeftBehind []Straggler    `json:"left_behind" doc:"The tasks whose step that version lacks."`
	More
}

// Straggler is a task that a migration could not take along.
type Straggler struct {
	TaskID string `json:"task_id"`
	StepID string `json:"step_id"`
}

// MigratedMove is what a migration did to a task, beside changing its version.
type MigratedMove struct {
	TaskID  string  `json:"task_id"`
	From    string  `json:"from"`
	To      string  `json:"to"`
	Outcome Outcome `json:"outcome,omitempty" enum:"released,overridden,rejected,cancelled"`
}
