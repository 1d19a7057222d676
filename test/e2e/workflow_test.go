package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/cli/explain"
	"quorate/test/binary"
	"quorate/test/harness"
)

const misspelt = `id: flow
steps:
  - id: review
    events:
      on_turn_complete:
        - {type: move_to_next, config: {wait_for_qourum: {role: reviewer, threshold: all_approve}}}
  - id: done
`

func TestCheckNeedsNoServerAndNamesTheLine(t *testing.T) {
	t.Parallel()
	assert.Equal(t, "two-reviewers-and-a-person is valid: work, review (gate), sign-off (gate), done\n",
		binary.Shell{}.OK(t, "workflow", "check", example("two-reviewers-and-a-person.yaml")))

	assert.Contains(t, binary.Shell{}.OK(t, "workflow", "check", example("team-review.yaml"), "--json"), `"start_step_id": "work"`)

	refused := binary.Shell{Stdin: misspelt}.Run(t, "workflow", "check", "-", "--json")
	assertFails(t, refused, 1, `did you mean "wait_for_quorum"`)
	assert.Regexp(t, `^-:6: `, refused.Stderr)
	assert.Equal(t, 6, decode[refusal.Error](t, refused.Stdout).Problems[0].Line)

	warned := binary.Shell{Stdin: strings.Replace(misspelt, "qourum", "quorum", 1)}.Run(t, "workflow", "check", "-")
	assert.Zero(t, warned.Code)
	assert.Regexp(t, `^-:\d+: warning: `, warned.Stderr)

	assertFails(t, binary.Shell{}.Run(t, "workflow", "check", "/dev/zero"), 1, "past the limit of 256 KiB")
	assertFails(t, binary.Shell{}.Run(t, "workflow", "check", "absent.yaml"), 1, "absent.yaml: no such file")
}

func TestPushStoresAFaultyGuardOnlyByForce(t *testing.T) {
	p := newProject(t)
	p.write("flow.yaml", misspelt)
	assertFails(t, p.run("workflow push flow.yaml"), 1, "flow.yaml:6: ")
	assert.Contains(t, p.ok("workflow push flow.yaml --force --dry-run"), "Nothing was stored")
	assert.NotRegexp(t, `(?m)^flow `, p.ok("workflow list"))

	assert.Contains(t, p.run("workflow push flow.yaml --force").Stderr, "flow.yaml:6: warning: ")
	assert.Regexp(t, `(?m)^flow +1 `, p.ok("workflow list"))
	assert.Regexp(t, `(?s)a fault, and never fires.*quorate workflow migrate flow`, p.run("task create Title --workflow flow").Stderr)
}

func TestMigrateCoversEveryPageAndReportsStragglers(t *testing.T) {
	p := newProject(t)
	p.write("flow.yaml", "{id: flow, steps: [{id: kept}, {id: dropped}]}")
	p.ok("workflow push flow.yaml")
	const tasks = limits.DefaultPageSize + 1
	for i := range tasks {
		_, err := p.server.Admin.CreateTask(t.Context(), api.NewTask{Title: fmt.Sprint(i), WorkflowID: new("flow")})
		require.NoError(t, err)
	}
	p.ok("task create Title --id straggler --workflow flow --step dropped")
	harness.Await(t, "every task is listed", func() bool {
		list, err := p.server.Admin.Tasks(t.Context(), api.TaskFilter{WorkflowID: "flow", Brief: true}, api.Page{Limit: limits.MaxPageSize})
		return err == nil && len(list.Tasks) == tasks+1
	})
	p.write("flow.yaml", "{id: flow, steps: [{id: kept}]}")
	assert.Regexp(t, `^flow is at version 2\.\n  It replaces version 1, "flow", which admin pushed at \d`, p.ok("workflow push flow.yaml"))

	report := p.ok("workflow migrate flow")
	assert.Contains(t, report, fmt.Sprintf("version 2: %d. Left behind: 1.", tasks))
	assert.Contains(t, report, "straggler is at step dropped")
	assertFails(t, p.run("workflow migrate absent"), 1, `no workflow "absent"`)
}

func TestAMigrationNamesWhatItReleasesAndHasADryRun(t *testing.T) {
	p := newProject(t)
	const strict = "id: flow\nsteps: [{id: work}, {id: review, gate: {require: [{people: [ana, bo]}]}}, {id: done}]\n"
	p.write("flow.yaml", strict)
	p.ok("workflow push flow.yaml")
	p.ok("task create Title --id waiting --workflow flow --step review")
	w := harness.NewWorld(t, p.server.Admin)
	w.Person("ana").Approve("waiting")
	w.AwaitListed(api.TaskFilter{WorkflowID: "flow"}, "waiting")
	p.write("flow.yaml", "# Bo has left.\n"+strings.Replace(strict, ", bo", "", 1))
	p.ok("workflow push flow.yaml")

	assert.Equal(t, "Tasks that would be brought to version 2: 1. Left behind: 0.\n"+
		"- waiting would move from review to done, and would end as released.\nNothing was changed.\n", p.ok("workflow migrate flow --dry-run"))
	assert.Equal(t, 1, w.Task("waiting").WorkflowVersion)
	assert.Contains(t, p.ok("workflow migrate flow"), "- waiting moved from review to done, and ended as released.\n")

	assert.Equal(t, strict, p.ok("workflow get flow --version 1"))
	assert.Contains(t, p.ok("workflow get flow"), "# Bo has left.")
	assert.Regexp(t, `(?m)^flow +2 +flow +admin +\d{4}-`, p.ok("workflow list"))
	assertFails(t, p.run("workflow get flow --version 3"), 1, "no version 3")
}

func TestTryNeedsNoServerAndPrintsTheTreeThatAServerGives(t *testing.T) {
	p := newProject(t)
	w := harness.NewWorld(t, p.server.Admin)
	w.Agents("tests", "style")
	for group, members := range map[string][]string{"backend": {"ana", "admin"}, "security": {"sam"}, "leads": {"lee"}} {
		harness.Must(w.API.PutGroup(t.Context(), group, members))(t)
	}
	p.ok("workflow push", example("team-review.yaml"))
	id := w.Create(harness.On("team-review"), harness.At("review"), func(task *api.NewTask) { task.Handoff.Paths = []string{"auth/login.go"} }).ID
	w.Worker("tests").Approve(id)
	w.Person("ana").Approve(id)

	try := func(flags string) binary.Result {
		return binary.Shell{}.Run(t, append([]string{"workflow", "try", example("team-review.yaml")}, strings.Fields(flags)...)...)
	}
	assert.Equal(t, explain.Requirements(w.Snapshot(id).Requirements)+"The task would stay at review (stuck).\n",
		try("--path auth/login.go --member backend=ana,admin --author admin --approve tests,ana").Stdout)
	assert.Contains(t, try("--path a.go --member backend=ana,bo --member leads=lee --after 1d --approve tests,style,ana,lee").Stdout, "would move from review to done")

	assertFails(t, try("--step work"), 1, "its gates are review")
	assertFails(t, try("--workflow other"), 1, "--workflow: team-review")
	assertFails(t, try("--member bakend=ana"), 1, "backend, leads, security")
	assertFails(t, try("--after 1"), 1, "such as 30m")
	assertFails(t, try("--path /etc/passwd"), 1, "from the repository's root")
}
