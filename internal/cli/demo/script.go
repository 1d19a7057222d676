package demo

import (
	"context"
	"strings"

	"quorate/internal/api"
	"quorate/internal/cli/explain"
)

const (
	coder          = "scripted-coder"
	securityReview = "scripted-security"
	testsReview    = "scripted-tests"
	// person is the subject of the key that the board's link signs in with.
	person = "admin"
	// flawedTask is the one whose first draft is rejected.
	flawedTask = "rate-limit"
)

func (s *stage) play(ctx context.Context) error {
	s.sayf("Quorate demo. The agents are scripts, not models; the server, its REST API and its MCP tools are real.")
	s.sayf("Each task goes from work to review, then to approval, then to done.")
	for _, id := range []string{coder, testsReview, securityReview} {
		if err := s.register(ctx, id); err != nil {
			return err
		}
	}
	approvers := []api.Nominee{{UserID: person}}

	s.sayf("\n1. A rejection, rework, and a sign-off")
	if err := s.start(ctx, flawedTask, "Add rate limiting to the login route", approvers); err != nil {
		return err
	}
	if err := s.approveAsPerson(ctx, flawedTask); err != nil {
		return err
	}

	s.sayf("\n2. A task that waits for a person: you")
	if err := s.start(ctx, "csv-export", "Export reports as CSV", approvers); err != nil {
		return err
	}
	if err := s.explain(ctx, "csv-export"); err != nil {
		return err
	}

	s.sayf("\n3. A task that is stuck, because it was given no approver")
	if err := s.start(ctx, "drop-table", "Drop the old sessions table", nil); err != nil {
		return err
	}
	return s.explain(ctx, "drop-table")
}

// start creates a task, and lets the agents take it as far as they can.
func (s *stage) start(ctx context.Context, id, title string, approvers []api.Nominee) error {
	task, err := s.admin.CreateTask(ctx, api.NewTask{
		ID: id, Title: title, Assignee: coder, Reviewers: []api.Nominee{{AgentID: testsReview}, {AgentID: securityReview}}, Approvers: approvers,
	})
	if err != nil {
		return err
	}
	s.sayf("  Task %s: %s", task.ID, task.Title)
	return s.takeTurns(ctx, id)
}

// approveAsPerson approves as a person should: by naming the revision that was read.
func (s *stage) approveAsPerson(ctx context.Context, taskID string) error {
	task, err := s.admin.Task(ctx, taskID)
	if err != nil {
		return err
	}
	read := api.InRound{Revision: task.Submission.Revision}
	if _, err := s.admin.Approve(ctx, taskID, api.Approval{Comment: "Signed off by the demo's script.", InRound: read}); err != nil {
		return err
	}
	return s.narrate(ctx, taskID, task.StepID, person, "approves "+read.Revision+" over REST (the script stands in for you)")
}

// narrate tells what someone did at a step, and where the server then put the task.
func (s *stage) narrate(ctx context.Context, taskID, stepID, who, action string) error {
	task, err := s.admin.Task(ctx, taskID)
	if err != nil {
		return err
	}
	s.sayf("  %-8s  %-17s  %s", stepID, who, action)
	if task.StepID != stepID {
		s.sayf("            %s moves to %s", task.ID, task.StepID)
	}
	if task.Release != nil {
		s.sayf("            %s is %s", task.Release.Revision, task.Outcome)
	}
	return nil
}

func (s *stage) explain(ctx context.Context, taskID string) error {
	task, err := s.admin.Task(ctx, taskID)
	if err != nil {
		return err
	}
	s.sayf("\n  `%s` explains:\n  %s", explain.TaskCommand(taskID, "show"), strings.ReplaceAll(strings.TrimSpace(explain.Findings(task).String()), "\n", "\n  "))
	return nil
}
