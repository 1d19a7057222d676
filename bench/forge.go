package main

import (
	"fmt"
	"os/exec"
	"strings"
)

// timeForge runs a benchmark that lives with the tests, since those know how to start Gitea and act on it.
func timeForge(l *lab) {
	output, err := exec.CommandContext(l.ctx, "go", "test", "-tags", "integration", "-run", "^$", "-bench", ".", "-benchtime", "10x", "quorate/test/pullrequests").CombinedOutput()
	if err != nil {
		panic(fmt.Sprintf("%v\n%s", err, output))
	}
	printHeader("From a push's hint to its status", "Median", "Slowest", "Calls for a new pull request", "Calls in an idle sweep", "More for each release")
	for line := range strings.Lines(string(output)) {
		if strings.HasPrefix(line, "|") {
			fmt.Print(line)
		}
	}
}
