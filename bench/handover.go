package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"quorate/internal/api"
	"quorate/internal/cli/client"
)

// timeHandOvers times from the sending of a rejection to the first output of the command that `quorate work` starts for the runner.
func timeHandOvers(l *lab) {
	s := l.serve().furnish()
	defer s.stop()
	plain := verdict(s.subject(unanimous, shape{3, 10})).always
	printHeader("From a verdict to the next command", "Median", "p99", "A plain verdict", "Ratio")
	for n, c := range []struct {
		name            string
		workers, agents int
	}{{"1 idle worker", 1, 1}, {"200 idle workers of one agent", 200, 1}, {"200 idle workers of as many agents", 200, 200}} {
		agentID := func(i int) string { return fmt.Sprintf("runner-%d-%d", n, i%c.agents) }
		keys := make([]client.Client, c.agents)
		for i := range keys {
			keys[i] = s.agent(must(s.admin.AddAgent(s.ctx, api.NewAgent{ID: agentID(i)})).ID)
		}
		output, stop := l.startWorkers(c.workers, keys)

		var handOvers, verdicts timing
		for i := range 200 {
			in := newTask("office-default", 1)
			in.StepID, in.Assignee = "review", agentID(i)
			task := s.withHistory(must(s.admin.CreateTask(s.ctx, in)).ID, shape{seats: 1})
			rejection := onTask(task.voter, "POST /request-changes", `{"comment":"`+reason()+`"}`)(task)
			// Meanwhile the last turn is over, and its worker idle again.
			time.Sleep(30 * time.Millisecond)
			began := time.Now()
			rejection.send()
			must(output.ReadString('\n'))
			handOvers.samples = append(handOvers.samples, time.Since(began))

			await("the turn's end", func() bool { return must(s.admin.Task(s.ctx, task.id)).StepID == "review" })
			time.Sleep(20 * time.Millisecond)
			verdicts.samples = append(verdicts.samples, burst(1, 10, plain).samples...)
		}
		stop()
		printRow(c.name, ms(handOvers.median()), ms(handOvers.quantile(0.99)), ms(verdicts.median()), ratio(handOvers.median(), verdicts.median()))
	}
}

// startWorkers returns once all are at work. Each of their commands prints one line to output.
func (l *lab) startWorkers(n int, keys []client.Client) (output *bufio.Reader, stop func()) {
	lines, commandsOutput, err := os.Pipe()
	check(err)
	defer commandsOutput.Close()
	log := must(os.CreateTemp(l.dir, "workers-"))
	defer log.Close()

	var stops []func()
	for i := range n {
		cmd := exec.CommandContext(l.ctx, l.quorate(), "work", "--", "echo")
		cmd.Env = append(os.Environ(), "QUORATE_URL="+keys[0].URL, "QUORATE_KEY="+keys[i%len(keys)].Credential)
		cmd.Stdout, cmd.Stderr = commandsOutput, log
		stops = append(stops, l.launch(cmd))
		await("a worker", func() bool { return strings.Count(string(must(os.ReadFile(log.Name()))), "working as") > i })
	}
	check(lines.SetReadDeadline(time.Now().Add(10 * time.Minute)))
	return bufio.NewReader(lines), func() {
		for _, stop := range stops {
			stop()
		}
		check(lines.Close())
	}
}
