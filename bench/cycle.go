package main

import (
	"fmt"
	"time"

	"quorate/internal/api"
	"quorate/internal/cli/client"
)

// askAgainAfter is the pause of a client that does not have the server wait.
const askAgainAfter = 5 * time.Millisecond

// team is a runner and two reviewers, each with an inbox of its own.
type team struct {
	*site
	ids  [3]string
	keys [3]client.Client
	// claim takes an agent's run on a task, and step is called after each request.
	claim func(agent client.Client, taskID string) *api.Turn
	step  func()
}

func (s *site) team(n int) *team {
	t := &team{site: s, step: func() {}}
	for i := range t.ids {
		t.ids[i] = reviewer(3*n + i)
		t.keys[i] = s.agent(t.ids[i])
	}
	return t
}

// cycle takes a task from its creation, through a turn of each agent and a person's approval, to its end: ten requests.
func (t *team) cycle() {
	id := must(t.admin.CreateTask(t.ctx, api.NewTask{
		Title: "Under review", Description: reason(), Assignee: t.ids[0],
		Reviewers: []api.Nominee{{AgentID: t.ids[1]}, {AgentID: t.ids[2]}}, Approvers: []api.Nominee{{UserID: "admin"}},
	})).ID
	t.step()
	for i, agent := range t.keys {
		turn, end := subject{id, t.admin.As(t.claim(agent, id).Token)}, `{"handoff":{"summary":"`+reason()+`"}}`
		t.step()
		if i > 0 {
			toolVerdict(turn).send()
			t.step()
			end = "{}"
		}
		onTask(turn.voter, "POST /turn/complete", end)(turn).send()
		t.step()
	}
	if !must(t.admin.Approve(t.ctx, id, api.Approval{})).TransitionApplied {
		panic("the cycle did not come to its end")
	}
}

// cycles gives each client a team, which claims from its inboxes.
func (s *site) cycles(waitSeconds int) operation {
	teams := make([]*team, crowd)
	for n := range teams {
		teams[n] = s.team(n)
		teams[n].claim = func(agent client.Client, _ string) *api.Turn {
			for {
				if turn := must(agent.ClaimRun(s.ctx, api.RunClaim{WaitSeconds: waitSeconds})); turn != nil {
					return turn
				}
				time.Sleep(askAgainAfter)
			}
		}
	}
	return func(client int) func() { return teams[client].cycle }
}

// compareCycles counts the whole review cycles that a server takes in a second, and includes the time for its stream to catch up.
func compareCycles(l *lab) {
	type contender struct {
		name string
		*site
		op operation
	}
	enter := func(name string, s *site, waitSeconds int) contender {
		return contender{name, s.furnish(), s.cycles(waitSeconds)}
	}
	contenders := []contender{enter("Claims that wait", l.serve(), api.MaxWaitSeconds), enter("Claims that ask again after 5 ms", l.serve(), 0)}
	if *against != "" {
		contenders = append(contenders, enter("The other binary: claims that ask again after 5 ms", l.serveOther(), 0))
	}

	const rounds, perRound = 6, 10 * crowd
	elapsed, used := make([]time.Duration, len(contenders)), make([]time.Duration, len(contenders))
	for round := range rounds + 1 {
		for i, c := range contenders {
			began, before := time.Now(), processorTime(c.pid)
			burst(crowd, perRound, c.op)
			c.settle()
			if round > 0 { // The first round warms up.
				elapsed[i], used[i] = elapsed[i]+time.Since(began), used[i]+processorTime(c.pid)-before
			}
		}
	}
	printHeader("Whole cycles, 32 clients", "A second", "Against the last row", "The server's processor time for each")
	for i, c := range contenders {
		printRow(c.name, fmt.Sprintf("%.0f", rounds*perRound/elapsed[i].Seconds()), ratio(elapsed[len(elapsed)-1], elapsed[i]), ms(used[i]/(rounds*perRound)))
		c.stop()
	}
}
