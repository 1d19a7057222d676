package main

import (
	"crypto/rand"
	_ "embed"
	"fmt"
	"strings"

	"quorate/internal/api"
	"quorate/internal/base/limits"
	"quorate/internal/cli/client"
	"quorate/internal/policy"
)

//go:embed workflows.yaml
var workflows []byte

// reason returns 200 bytes that do not compress, so that no figure rests on a kind input.
func reason() string {
	var text strings.Builder
	for text.Len() < 200 {
		text.WriteString(rand.Text())
	}
	return text.String()[:200]
}

func reviewer(n int) string { return fmt.Sprintf("reviewer-%03d", n) }

// furnish adds the workflows and agents that scenes use.
func (s *site) furnish() *site {
	must(s.admin.PushWorkflows(s.ctx, workflows, false, false))
	for _, id := range []string{"author", "busy", "spare"} {
		must(s.admin.AddAgent(s.ctx, api.NewAgent{ID: id}))
	}
	for n := range limits.MaxParticipants {
		must(s.admin.AddAgent(s.ctx, api.NewAgent{ID: reviewer(n), CastAs: []policy.Role{policy.Reviewer}}))
	}
	return s
}

// fill adds tasks: most at work, in the inbox of the agent "busy", and a tenth stuck for want of an approver.
func (s *site) fill(tasks int) *site {
	repeat(tasks, func(i int) {
		in := api.NewTask{Title: fmt.Sprintf("Task %d: %.40s", i, reason()), Description: reason(), Assignee: "busy"}
		if i%10 == 0 {
			in.StepID = "approval"
		}
		must(s.admin.CreateTask(s.ctx, in))
	})
	s.settle()
	return s
}

// settle waits until the stream has caught up, so that one measurement does not pay for another.
func (s *site) settle() {
	// It has no workflow, so it stays out of the lists that are measured.
	last := must(s.admin.CreateTask(s.ctx, api.NewTask{Title: "Marker", WorkflowID: new("")}))
	await("the stream", func() bool {
		listed := must(s.admin.Tasks(s.ctx, api.TaskFilter{Brief: true}, api.Page{Limit: 1})).Tasks
		return len(listed) > 0 && listed[0].ID == last.ID
	})
}

func (s *site) agent(id string) client.Client {
	return s.admin.As(must(s.admin.CreateKey(s.ctx, api.NewKey{Role: api.AgentRole, Subject: id})).Secret)
}

// shape is the size of a task under test.
type shape struct{ seats, verdicts int }

func (s shape) String() string { return fmt.Sprintf("%d seats, %d verdicts", s.seats, s.verdicts) }

// subject is a task at a gate, and its first reviewer's token.
type subject struct {
	id    string
	voter client.Client
}

// The workflows of workflows.yaml.
const (
	unanimous = "unanimous"
	pingPong  = "ping-pong"
)

func newTask(workflowID string, seats int) api.NewTask {
	in := api.NewTask{Title: "Under review", Description: reason(), WorkflowID: &workflowID, Assignee: "author"}
	for n := range seats {
		in.Reviewers = append(in.Reviewers, api.Nominee{AgentID: reviewer(n)})
	}
	return in
}

// subject makes a task with a history. Its last seat never votes, so under "unanimous" it stays where it is.
func (s *site) subject(workflowID string, size shape) subject {
	return s.withHistory(must(s.admin.CreateTask(s.ctx, newTask(workflowID, size.seats))).ID, size)
}

func (s *site) withHistory(id string, size shape) subject {
	voters := make([]client.Client, max(min(size.seats-1, size.verdicts), 1))
	for n := range voters {
		voters[n] = s.admin.As(must(s.admin.OpenSession(s.ctx, id, api.NewSession{AgentID: reviewer(n)})).Token)
	}
	for n := range size.verdicts {
		must(voters[n%len(voters)].Approve(s.ctx, id, api.Approval{Comment: reason()}))
	}
	return subject{id, voters[0]}
}

// scene is a task for each client, or one that they share.
type scene []subject

func (s *site) scene(workflowID string, size shape, tasks int) scene {
	subjects := make(scene, tasks)
	repeat(tasks, func(i int) { subjects[i] = s.subject(workflowID, size) })
	s.settle()
	return subjects
}

// each has every client send the request for its own task.
func (s scene) each(build func(subject) request) operation {
	return func(client int) func() { return build(s[client%len(s)]).send }
}

func verdict(s subject) request {
	return rest(s.voter, "POST /tasks/"+s.id+"/approve", `{"comment":"`+reason()+`"}`)
}

func snapshot(s subject) request { return rest(s.voter, "GET /tasks/"+s.id+"/quorum", "") }

func toolVerdict(s subject) request {
	return tool(s.voter, api.DecisionTool, `{"decision":"approved","reason":"`+reason()+`"}`)
}

func toolContext(s subject) request { return tool(s.voter, api.ContextTool, "{}") }
