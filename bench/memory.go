package main

import (
	"fmt"
	"net/http"
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"

	"quorate/internal/api"
)

// megabytes reads a line of a process's status, such as VmRSS. It needs Linux.
func megabytes(pid int, field string) string {
	status := must(os.ReadFile(fmt.Sprintf("/proc/%d/status", pid)))
	kilobytes := must(strconv.Atoi(string(regexp.MustCompile(field + `:\s+(\d+)`).FindSubmatch(status)[1])))
	return fmt.Sprintf("%.0f MB", float64(kilobytes)*1024/1e6)
}

// processorTime reads how long a process's threads have run. It needs Linux.
func processorTime(pid int) time.Duration {
	const tick = 10 * time.Millisecond
	stat := string(must(os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))))
	afterName := strings.Fields(stat[strings.LastIndexByte(stat, ')')+1:])
	user, system := must(strconv.Atoi(afterName[11])), must(strconv.Atoi(afterName[12]))
	return time.Duration(user+system) * tick
}

// watchMemory times the server's start, and watches its memory idle and under load.
func watchMemory(l *lab) {
	l.quorate()
	printHeader("quorate serve", "Exec to first answer", "Peak memory, idle")
	filled := l.serve().furnish().fill(fewTasks)
	filled.stop()
	for _, c := range []struct {
		name   string
		folder func() string
	}{{"First start", l.folder}, {"With 1,000 tasks", func() string { return filled.folder }}} {
		s := filled
		t := burst(1, 9, func(int) func() {
			s.stop()
			folder := c.folder()
			return func() {
				s = l.serveFrom(folder)
				request{Client: s.admin, method: http.MethodGet, path: "/healthz"}.send()
			}
		})
		time.Sleep(5 * time.Second)
		printRow(c.name, ms(t.median()), megabytes(s.pid, "VmHWM"))
		s.stop()
	}

	s := l.serveFrom(filled.folder)
	const samples = 5
	printHeader("Under load, after", "Tasks so far", "Memory")
	tasks := 0
	for sample := 1; sample <= samples; sample++ {
		for until := time.Now().Add(*loadTime / samples); time.Now().Before(until); tasks += 4 * crowd {
			repeat(4*crowd, func(int) { exercise(s) })
		}
		printRow((*loadTime / samples * time.Duration(sample)).String(), strconv.Itoa(tasks), megabytes(s.pid, "VmRSS"))
	}
}

// exercise takes a new task through verdicts, reads and a move.
func exercise(s *site) {
	task := s.subject(unanimous, shape{3, 4})
	for _, build := range []func(subject) request{snapshot, toolContext, toolVerdict, onTask(s.admin, "GET /activity", "")} {
		build(task).send()
	}
	must(s.admin.RequestChanges(s.ctx, task.id, api.ChangeRequest{Comment: reason()}))
}
