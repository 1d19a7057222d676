package main

import (
	"bufio"
	"crypto/rand"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"quorate/internal/api"
	"quorate/internal/cli/client"
)

// commandLines are run by an admin, unless they start with another's name. Each word in capitals is filled in afresh for each run.
var commandLines = []string{
	"--version", "demo --exit", "link", "audit", "report", "config check SETTINGS",
	"workflow check FILE", "workflow try FILE --workflow unanimous --reviewer ada --approve ada", "workflow schema", "workflow push FILE",
	"workflow list", "workflow get unanimous", "workflow migrate unanimous",
	"task list", "task list --search 500", "task show TASK", "task wait TASK --step review", "reviewer: task approve TASK", "task reevaluate TASK",
	"task token TASK --agent spare", "task create Measuring", "task edit ATWORK --title Renamed", "runner: task hand-off HELD --summary Ready",
	"task submit FRESH --summary Ready", "task request-changes FRESH --comment Measuring", "task move FRESH --step done --reason Measuring",
	"task cancel FRESH --reason Measuring", "task seat FRESH --role watcher --agent reviewer-000", "task unseat FRESH --role reviewer --agent reviewer-000",
	"task reassign FRESH --agent spare", "task wake FRESH --agent author", "worker: work --once -- true",
	"person set NEW --name Someone", "person set PERSON --name Renamed", "person enable PERSON", "person disable PERSON", "person list",
	"group set NEW PERSON", "group add GROUP PERSON", "group remove GROUP admin", "group show GROUP", "group list", "group delete GROUP",
	"keys create --remote --role viewer --subject NEW", "keys list", "keys revoke KEY",
	"notifier: receiver list", "notifier: receiver test webhook", "notifier: receiver retry webhook",
	"agent add NEW", "agent list", "agent wake busy", "agent remove AGENT",
}

// otherCommands have a section of their own, or spend their time waiting for AWS or a forge.
var otherCommands = []string{"serve", "backup", "restore", "reindex", "config push", "replay", "forge", "completion", "help"}

// timeCommands times the command line, from exec to exit.
func timeCommands(l *lab) {
	small, large := l.stages()
	printHeader("Median, exec to exit", "Small", "Large")
	for _, line := range commandLines {
		printRow("`"+withoutCaller(line)+"`", ms(burst(1, 9, small.commandLine(line)).median()), ms(burst(1, 9, large.commandLine(line)).median()))
	}
	printRow("`login`", ms(burst(1, 9, small.logIn).median()), ms(burst(1, 9, large.logIn).median()))
	printRow("`logout`", ms(burst(1, 9, small.logOut).median()), ms(burst(1, 9, large.logOut).median()))
	l.unmeasured = append(l.unmeasured, small.unmeasuredCommands("")...)
}

var (
	callerPattern = regexp.MustCompile(`^[a-z]+: `)
	blankPattern  = regexp.MustCompile(`\b[A-Z]{3,}\b`)
)

func withoutCaller(line string) string { return callerPattern.ReplaceAllString(line, "") }

func (s stage) commandLine(line string) operation {
	return func(int) func() {
		caller := s.admin
		switch callerPattern.FindString(line) {
		case "reviewer: ":
			caller = s.agent(reviewer(0))
		case "worker: ":
			caller = s.agent("busy")
		case "notifier: ":
			caller = s.notifier
		}
		cmd := blankPattern.ReplaceAllStringFunc(withoutCaller(line), func(blank string) string {
			if blank != "HELD" {
				return s.fillIn(blank)
			}
			turn := s.turnOf(s.agent("author"), s.atWork().id)
			caller = turn.voter
			return turn.id
		})
		return toRun(s.command(caller, cmd))
	}
}

func (s stage) fillIn(blank string) string {
	file := func(text []byte) string {
		path := filepath.Join(s.lab.folder(), "file.yaml")
		check(os.WriteFile(path, text, 0o600))
		return path
	}
	return map[string]func() string{
		"FILE":     func() string { return file(workflows) },
		"SETTINGS": func() string { return file([]byte(s.lab.signInSettings())) },
		"TASK":     func() string { return s.tasks[0].id },
		"FRESH":    func() string { return s.fresh().id },
		"ATWORK":   func() string { return s.atWork().id },
		"NEW":      rand.Text,
		"PERSON":   func() string { return must(s.admin.PutPerson(s.ctx, rand.Text(), api.PersonEdit{})).ID },
		"GROUP":    s.newGroup,
		"KEY":      s.newKey,
		"AGENT":    s.newAgent,
	}[blank]()
}

// command has no key if the caller has none, and a home of its own for a sign-in.
func (s stage) command(caller client.Client, line string) *exec.Cmd {
	cmd := exec.CommandContext(s.ctx, s.lab.quorate(), strings.Fields(line)...)
	cmd.Dir, cmd.Env = s.folder, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + s.folder, "QUORATE_URL=" + caller.URL}
	if caller.Credential != "" {
		cmd.Env = append(cmd.Env, "QUORATE_KEY="+caller.Credential)
	}
	return cmd
}

func toRun(cmd *exec.Cmd) func() {
	return func() {
		if output, err := cmd.CombinedOutput(); err != nil {
			panic(fmt.Sprintf("%s: %v: %s", cmd, err, output))
		}
	}
}

// logIn plays the browser too.
func (s stage) logIn(int) func() {
	cmd := s.command(s.admin.As(""), "login")
	remarks := bufio.NewReader(must(cmd.StderrPipe()))
	return func() {
		check(cmd.Start())
		words := strings.Fields(must(remarks.ReadString('\n')))
		wayBack := s.lab.provider().Visit(asTest{lab: s.lab}, words[len(words)-1], regular)
		request{Client: newClient(wayBack, ""), method: http.MethodGet}.send()
		must(io.Copy(io.Discard, remarks))
		check(cmd.Wait())
	}
}

func (s stage) logOut(client int) func() {
	s.logIn(client)()
	return toRun(s.command(s.admin.As(""), "logout"))
}

// unmeasuredCommands keeps a new command from being left out unnoticed. It finds them as a shell's completion does.
func (s stage) unmeasuredCommands(command string) (missing []string) {
	runs := func(line string) bool { return strings.HasPrefix(withoutCaller(line)+" ", command+" ") }
	if slices.Contains(otherCommands, command) || command == "login" || command == "logout" {
		return nil
	}
	if command != "" && !slices.ContainsFunc(commandLines, runs) {
		return []string{"quorate " + command}
	}
	completion := s.command(s.admin, "__complete "+command)
	completion.Args = append(completion.Args, "")
	for line := range strings.Lines(string(must(completion.Output()))) {
		if name, _, described := strings.Cut(line, "\t"); described && !strings.HasPrefix(name, "-") {
			missing = append(missing, s.unmeasuredCommands(strings.TrimSpace(command+" "+name))...)
		}
	}
	return missing
}
