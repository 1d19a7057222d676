package e2e

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/test/harness"
)

// remedy runs the first command that `task show t` offers with this verb.
func (p *project) remedy(verb string, blanks ...string) string {
	p.t.Helper()
	return p.paste("t", "task "+verb, blanks...)
}

// paste gives a shell the first whole line of `task show` that has this command, with its blanks filled in.
func (p *project) paste(id, command string, blanks ...string) string {
	p.t.Helper()
	shown := p.ok("task show --", id)
	offered := regexp.MustCompile(`(?m)^.*quorate ` + command + `( .*|$)`).FindString(shown)
	require.NotEmpty(p.t, offered, shown)
	return mustRun(p.t, p.admin, strings.NewReplacer(blanks...).Replace(offered))
}

func TestTheCommandsThatShowOffersMoveATaskToDone(t *testing.T) {
	p := newProject(t, "coder", "gone")
	p.ok("task create Title --id t --step backlog --reviewer gone")
	assert.Contains(t, p.remedy("move"), "It has no runner")
	assert.Contains(t, p.remedy("reassign", "AGENT", "coder"), "Waiting for a worker of coder")
	p.work("coder", "--once --task t", "true").Wait()

	p.ok("agent remove gone")
	harness.Await(t, "the deletion reaches the task", func() bool { return len(p.task("t").Quorum.Attention) > 0 })
	assert.Contains(t, p.remedy("seat", "--agent AGENT", "--user admin"), "Waiting for admin")
	assert.Contains(t, p.remedy("approve"), "is at step approval")
	p.remedy("seat", "--agent AGENT", "--user admin")
	assert.Contains(t, p.remedy("approve"), "has ended as released")
}

func TestOfferedCommandsCanBePastedWhateverTheNames(t *testing.T) {
	p := newProject(t)
	const id, ada = "-it's  $(false)", "-ada; false"
	p.push(`{id: w, steps: [{id: work}, {id: review, gate: {require: [{people: ["` + ada + `"]}, {groups: [-g], count: 1}]}}, {id: done}]}`)
	p.ok("task create Title --workflow w --step review --id", id)

	p.keys[ada] = strings.TrimSpace(p.paste(id, "keys create"))
	p.paste(id, "group add", "PERSON", "'"+ada+"'")
	p.ok("person disable --", ada)
	p.paste(id, "person enable")
	p.paste(id, "task request-changes")
	assert.Contains(t, p.paste(id, "task submit"), "second submission")
	assert.Contains(t, p.as(ada).OK(t, "task", "approve", "--revision", "REVISION", "--", id), "has ended as released")
}

func TestShowExplainsEachRequirementAndThenTheRelease(t *testing.T) {
	p := newProject(t)
	p.push(`
id: w
steps:
  - id: work
  - id: review
    gate:
      require:
        - {name: Security, groups: [security], count: 2, when: {paths: ["auth/**"]}}
        - {name: Legal, people: [lee], when: {labels: [legal]}}
        - {name: Release, any_of: [{name: CTO, people: [cto]}, {name: Lead, people: [ada]}]}
  - id: done`)
	ada, bob, cto := p.person("ada", api.UserRole), p.person("bob", api.UserRole), p.person("cto", api.UserRole)
	p.ok("group set security ada bob admin")
	p.admin.Stdin = "auth/login.go\nb\nc\nd\ne\nf\ng\n"
	p.ok("task create Title --id t --workflow w --step review --revision A --label urgent --paths-from -")
	ada.OK(t, "task", "approve", "t")
	assertFails(t, p.run("task approve t"), 1, "You are an author")

	shown := cto.OK(t, "task", "show", "t")
	assert.Contains(t, shown, `
Requirements
- Security: pending, 1 of 2
    Approved by: ada
    May approve: group security
    Why: auth/login.go matches auth/**
- Legal: skipped
    Why: the task has no label legal
- Release: met, needs any one of its parts
    Why: it always applies
    - CTO: pending, 0 of 1
        May approve: cto
`)
	assert.Regexp(t, `Work +first submission, revision "A"\nLabels +urgent\nAuthors +admin \(a person\)\n`, shown)
	assert.Contains(t, shown, "Paths: auth/login.go, b, c, d, e and 2 more\n")
	assert.Regexp(t, `approved by ada as \w+\n.*approved by admin as \w+ \(not counted\)\n`, shown)
	assert.NotContains(t, shown, "task approve", "nothing waits for the cto")

	harness.Await(t, "it waits on bob", func() bool { return strings.Contains(bob.OK(t, "task", "list", "--waiting-on-me"), "group security") })
	assert.Equal(t, "No tasks.\n", ada.OK(t, "task", "list", "--waiting-on-me"))
	bob.OK(t, "task", "approve", "t")
	assert.Regexp(t, `Outcome +released\nRelease +revision "A", at .*, approved by ada, bob\n`, p.ok("task show t"))
	assert.Regexp(t, `t +done +released +- +Title`, p.ok("task list"))
}

func TestShowExplainsHoldsThatNoVerdictLifts(t *testing.T) {
	p := newProject(t, "coder")
	p.write("flow.yaml", `
id: tight
steps:
  - {id: work, wip_limit: 1, events: {on_enter: [{type: auto_start_agent}], on_turn_complete: [{type: move_to_next}]}}
  - id: review
    events: {on_turn_complete: [{type: move_to_next, config: {wait_for_quorum: {role: reviewer, threshold: "n_approve:2"}}}]}
  - id: done`)
	p.ok("workflow push flow.yaml")
	p.ok("task create Title --workflow tight --id t --assignee coder --reviewer-user admin")
	assert.Contains(t, p.ok("task move t --step review"), "it needs 2 approvals, and 1 can approve")
	p.ok("task move t --step work")
	harness.Await(t, "the task is admitted", func() bool { return !p.task("t").Queued })

	assert.Contains(t, p.run("task create Title --workflow tight --assignee coder").Stderr, "waits for room")
	assert.Contains(t, p.run("task create Title --workflow", "").Stderr, "has no workflow")
	assert.Contains(t, p.ok("task reevaluate t"), "is at step work")
}

func TestShowOffersToLiftTheHoldOfMaxRounds(t *testing.T) {
	p := newProject(t, "coder", "strict")
	p.push(`{id: w, steps: [{id: work}, {id: review, max_rounds: 1, gate: {require: [{agents: [strict]}]}}, {id: done}]}`)
	p.ok("task create Title --workflow w --id t --assignee coder")
	p.handOff("t", "A")
	p.reject("strict", "t")
	p.handOff("t", "B")
	assert.Contains(t, p.ok("task show t"), "nobody is woken")
	assert.NotContains(t, p.remedy("wake"), "nobody is woken")
}

func TestAVerdictThatIsNotCountedFails(t *testing.T) {
	p := newProject(t)
	ada := p.person("ada", api.UserRole)
	p.ok("task create Title --id t --step review --reviewer-user ada")
	unseated := p.person("bob", api.UserRole).Run(t, "task", "approve", "t", "--json")
	assertFails(t, unseated, 1, "NOT counted. You have no seat")
	assert.False(t, decode[api.Recorded](t, unseated.Stdout).Counted)
	assert.Contains(t, p.ok("task request-changes t --round 1 -m", "Add tests."), "is at step work")
	assert.Regexp(t, `(?s)Earlier verdicts\n.*\| Add tests.`, p.ok("task show t"))

	assertFails(t, p.run("task move t --step review --round 1"), 1, "round 1 is not the present one")
	p.ok("task move t --step review --round 2")
	assertFails(t, ada.Run(t, "task", "approve", "t", "--round", "1"), 1, "NOT counted")
	assertFails(t, ada.Run(t, "task", "approve", "t", "--round", "0"), 2, "rounds count from 1")
	assertFails(t, ada.Run(t, "task", "move", "t", "--step", "done"), 1, "ask an admin")
	assert.True(t, decode[api.Recorded](t, ada.OK(t, "task", "approve", "t", "--round", "3", "--json")).TransitionApplied)
}

func TestUsersTextCannotDriveTheTerminal(t *testing.T) {
	p := newProject(t)
	const hostile = "héllo\x1b]0;owned\a\u009b2J\u202e\r\n- It has reached"
	p.admin.Stdin = hostile
	p.ok("task create --id t --step review --description-file - --summary", hostile, "--url", hostile, "--revision", hostile, "--label", "a\u202eb", "--path", "a\x1b[2J", hostile)
	p.ok("task request-changes t -m", hostile)
	harness.Await(t, "the task is listed", func() bool { return strings.Contains(p.ok("task list"), "héllo") })

	for _, line := range []string{"task show t", "task list", "task show t --json"} {
		out := p.ok(line)
		assert.Contains(t, out, `héllo\u001b]0;owned`)
		assert.NotRegexp(t, "[\x1b\a\u009b\u202e\r]|\n- It has reached", out, line)
	}
	assert.Equal(t, hostile, decode[api.TaskReply](t, p.ok("task show t --json")).Task.Description)
}

func TestSeatCommandsKeepTheirReasonsAndFailWhereThereIsNoSeat(t *testing.T) {
	p := newProject(t, "coder", "sam")
	p.person("sam", api.UserRole)
	p.push(`{id: w, steps: [{id: work}, {id: review, gate: {require: [{role: reviewer}]}}, {id: later, gate: {require: [{people: [lee, sam]}]}}, {id: done}]}`)
	p.ok("task create Title --id t --workflow w --step review")
	p.ok("task seat t --role reviewer --agent sam --reason first")
	assertFails(t, p.run("task unseat t --role reviewer --user sam"), 1, "sam (a person) has no seat as reviewer, so nothing was removed")
	assertFails(t, p.run("task unseat t --role reviewer --agent coder"), 1, "has no seat as reviewer")
	p.ok("task wake t --agent sam")
	p.ok("task seat t --role reviewer --user sam")
	p.ok("task unseat t --role reviewer --agent sam --reason second")
	assert.Equal(t, []api.Awaited{{Role: "reviewer", Participant: "sam", Type: "user"}}, p.task("t").Quorum.WaitingOn)
	p.ok("task unseat t --role approver --user lee --reason third")
	p.ok("task reassign t --agent coder --reason fourth")
	p.ok("task wake t --agent coder --reason fifth")
	assert.Contains(t, p.run("task reassign t --agent coder").Stderr, "Nothing changed.")

	trail, err := p.server.Admin.TrailAfter(t.Context(), "t", 0)
	require.NoError(t, err)
	var reasons []string
	for _, line := range trail {
		reasons = append(reasons, line.Details.Reason, line.Details.Comment)
	}
	assert.Subset(t, reasons, []string{"first", "second", "third", "fourth", "fifth"})
}

func TestListFiltersAndSaysWhenThereIsMore(t *testing.T) {
	p := newProject(t)
	p.person("ada", api.UserRole)
	assert.JSONEq(t, `{"tasks": []}`, p.ok("task list --json"))
	p.ok("task create Alpha --step review")
	p.ok("task create Beta --step review --reviewer-user ada")
	harness.Await(t, "both are listed", func() bool { return len(decode[api.TaskList](t, p.ok("task list --json")).Tasks) == 2 })

	assert.Regexp(t, `^ID.*\n\S+ +review +stuck +- +Alpha\n$`, p.ok("task list --state stuck"))
	assert.Regexp(t, `^ID.*\n\S+ +review +awaiting +ada +Beta\n$`, p.ok("task list --waiting-on ada"))
	assert.Equal(t, "No tasks.\n", p.ok("task list --attention"))
	newest := p.run("task list --limit 1")
	assert.NotContains(t, newest.Stdout, "Alpha")
	assert.Contains(t, newest.Stderr, "--limit 0")
}
