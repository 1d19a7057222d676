package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// timeCommands times the command line, from exec to exit.
func timeCommands(l *lab) {
	file := filepath.Join(l.folder(), "workflows.yaml")
	check(os.WriteFile(file, workflows, 0o600))
	sites := []*site{l.small(), l.large()}
	tasks := []string{sites[0].subject(unanimous, shape{3, 10}).id, sites[1].subject(unanimous, shape{100, 10_000}).id}

	printHeader("Median, exec to exit", "Small", "Large")
	for _, line := range []string{
		"--version", "workflow check FILE", "workflow push FILE", "agent list", "task list", "task show ID", "task create Measuring",
		"task approve ID", "task wait ID --step review", "work --once -- true",
	} {
		cells := []string{"`" + line + "`"}
		for i, s := range sites {
			key := s.admin.Credential
			if strings.HasPrefix(line, "work ") {
				key = s.agent("busy").Credential
			} else if strings.HasPrefix(line, "task approve ") {
				key = s.agent(reviewer(0)).Credential
			}
			args := strings.Fields(strings.NewReplacer("FILE", file, "ID", tasks[i]).Replace(line))
			cells = append(cells, ms(burst(1, 15, func(int) func() {
				cmd := exec.CommandContext(l.ctx, l.quorate(), args...)
				cmd.Env = append(os.Environ(), "QUORATE_URL="+s.admin.URL, "QUORATE_KEY="+key)
				return func() {
					if output, err := cmd.CombinedOutput(); err != nil {
						panic(fmt.Sprintf("quorate %s: %v: %s", line, err, output))
					}
				}
			}).median()))
		}
		printRow(cells...)
	}
}
