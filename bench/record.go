package main

import (
	"context"
	"fmt"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"quorate/internal/api"
	"quorate/internal/base/environment"
	"quorate/localstack"
)

// timeSearches searches titles, each of which has the word "task", a number and a word of its own.
func timeSearches(l *lab) {
	small, large := l.small(), l.large()
	printHeader("Search, a page of 50, 1 client", "1,000 tasks, median", fmt.Sprintf("%d tasks, median", *manyTasks), "p99")
	for _, c := range []struct {
		name   string
		filter api.TaskFilter
		finds  int
	}{
		{"A word that every task has", api.TaskFilter{Query: "task"}, 50},
		{"That word and a rare one", api.TaskFilter{Query: "TASK 500"}, 1},
		{"That word and one that no task has", api.TaskFilter{Query: "task absent"}, 0},
		{"That word, among the stuck tenth", api.TaskFilter{Query: "task", State: "stuck"}, 50},
		{"That word, with an outcome that no task has", api.TaskFilter{Query: "task", Outcome: "rejected"}, 0},
	} {
		search := func(s *site) operation {
			if found := must(s.admin.Tasks(s.ctx, c.filter, api.Page{Limit: 50})).Tasks; len(found) != c.finds {
				panic(fmt.Sprintf("%s: found %d tasks, not %d", c.name, len(found), c.finds))
			}
			query := url.Values{"q": {c.filter.Query}, "state": {c.filter.State}, "outcome": {c.filter.Outcome}, "limit": {"50"}}
			return rest(s.admin, "GET /tasks?"+query.Encode(), "").always
		}
		t := measure(1, 200, search(small), search(large))
		printRow(c.name, ms(t[0].median()), ms(t[1].median()), ms(t[1].quantile(0.99)))
	}
}

// compareAudits reads a month in which 1,000 tasks ended: alone, and in the middle of many such months.
func compareAudits(l *lab) {
	alone, onlyMonth := l.withMonths(1)
	among, middleMonth := l.withMonths(max(*manyTasks/fewTasks, 1))
	printHeader("A month of 1,000 ended tasks, median", "1,000 tasks in all", fmt.Sprintf("%d tasks in all", *manyTasks))
	for _, c := range []struct{ name, path string }{{"Audit log, a page of 100", "/audit?action=task_ended&limit=100&"}, {"Report", "/reports?"}} {
		t := measure(1, 200, rest(alone.admin, "GET "+c.path+onlyMonth, "").always, rest(among.admin, "GET "+c.path+middleMonth, "").always)
		printRow(c.name, ms(t[0].median()), ratio(t[1].median(), t[0].median()))
	}
}

// withMonths runs a site in this process, so as to set its clock. It releases 1,000 tasks in each month, and returns the middle month as a query.
func (l *lab) withMonths(months int) (s *site, period string) {
	const month = 30 * 24 * time.Hour
	storage := must(localstack.OpenStorage(l.ctx, localstack.Folder(l.folder()), ""))
	clock := &clock{Environment: environment.Real}
	stack, key := embed(l.ctx, storage.Table, storage.Feed, clock)
	server := httptest.NewServer(stack.Handler)
	ctx, stop := context.WithCancel(l.ctx)
	var background sync.WaitGroup
	background.Go(func() { stack.Run(ctx) })
	l.cleanup = append(l.cleanup, func() {
		stop()
		background.Wait()
		server.Close()
		check(storage.Close())
	})

	s = (&site{ctx: l.ctx, admin: newClient(server.URL, key)}).furnish()
	voter := s.agent(reviewer(0))
	for n := range months {
		clock.ahead.Add(int64(month))
		if now := clock.Now().UTC(); n == months/2 {
			period = url.Values{"since": {now.Add(-month / 2).Format(time.RFC3339)}, "until": {now.Add(month / 2).Format(time.RFC3339)}}.Encode()
		}
		repeat(fewTasks, func(int) {
			created := must(s.admin.CreateTask(s.ctx, newTask(unanimous, 1)))
			if must(voter.Approve(s.ctx, created.ID, api.Approval{Comment: reason()})); must(s.admin.Task(s.ctx, created.ID)).StepID == created.StepID {
				panic("an approval did not release its task")
			}
		})
		s.settle()
	}
	// The batch that listed the last marker may still have been recording ends.
	s.settle()
	return s, period
}

// timeBackup backs up the large store while its server runs, and restores it.
func timeBackup(l *lab) {
	large, file, restored := l.large(), filepath.Join(l.folder(), "backup"), l.folder()
	printHeader(fmt.Sprintf("%d tasks, exec to exit", *manyTasks), "Time", "Peak memory")
	for _, args := range [][]string{{"backup", file, "--data", large.folder}, {"restore", file, "--data", restored}, {"reindex", "--data", restored}} {
		cmd, began := exec.CommandContext(l.ctx, l.quorate(), args...), time.Now()
		peak := runForPeak(cmd)
		printRow("`"+args[0]+"`", fmt.Sprintf("%.1f s", time.Since(began).Seconds()), fmt.Sprintf("%.0f MB", peak))
	}
	fmt.Printf("\nThe file has %.0f MB.\n", float64(must(os.Stat(file)).Size())/1e6)

	copied := l.serveFrom(restored)
	defer copied.stop()
	if len(must(copied.admin.As(large.admin.Credential).Tasks(l.ctx, api.TaskFilter{Query: "task 500"}, api.Page{})).Tasks) != 1 {
		panic("the restored store lacks a task")
	}
}

var peakPattern = regexp.MustCompile(`VmHWM:\s+(\d+)`)

// runForPeak runs a command, and returns its peak memory in megabytes, as last seen. The figure that Linux gives at its exit would include this process's.
func runForPeak(cmd *exec.Cmd) (peak float64) {
	var output strings.Builder
	cmd.Stderr = &output
	check(cmd.Start())
	exited := make(chan error)
	go func() { exited <- cmd.Wait() }()
	for look := time.Tick(10 * time.Millisecond); ; {
		select {
		case err := <-exited:
			if err != nil {
				panic(fmt.Sprintf("%s: %v: %s", cmd, err, &output))
			}
			return peak
		case <-look:
			status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid)) // It may just have ended.
			if match := peakPattern.FindSubmatch(status); match != nil {
				peak = float64(must(strconv.Atoi(string(match[1])))) * 1024 / 1e6
			}
		}
	}
}
