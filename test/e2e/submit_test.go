package e2e

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
)

func TestTextIsEditedBeforeAGateAndSubmittedAfter(t *testing.T) {
	p := newGatedProject(t)
	bob := p.person("bob", api.UserRole)
	p.ok("task create Old --id t --workflow two-gates --description Kept --label a --label b")
	bob.OK(t, "task", "edit", "t", "--title", "New", "--label", "c", "--remove-label", "A")
	task := p.task("t")
	assert.Equal(t, []any{"New", "Kept", []string{"b", "c"}}, []any{task.Title, task.Description, task.Labels})
	assertFails(t, p.run("task edit t --title Other --remove-label z"), 1, `no label "z", so nothing was changed`)
	assert.Contains(t, p.run("task edit t --title New").Stderr, "Nothing changed.")

	assert.Contains(t, bob.OK(t, "task", "submit", "t", "--revision", "A", "--url", "https://example.com/a"), "is at step review")
	assertFails(t, bob.Run(t, "task", "edit", "t", "--description", "Wipe"), 1, "submit the new text")
	assert.Contains(t, bob.Run(t, "task", "submit", "t").Stderr, "nothing changed")
	assert.Contains(t, bob.Run(t, "task", "submit", "t", "--label", "d").Stderr, "only the labels changed")
	assert.Contains(t, bob.OK(t, "task", "submit", "t", "--description", "Wipe"), "second submission")
	assert.Equal(t, api.Handoff{Revision: "A", URL: "https://example.com/a"}, p.task("t").Handoff)

	assert.Contains(t, bob.OK(t, "task", "cancel", "t", "--reason", "Not needed."), "has ended as cancelled")
	assertFails(t, p.run("task cancel t --reason Again"), 1, "nothing to cancel")
	assert.Contains(t, bob.OK(t, "task", "submit", "t", "--revision", "B"), "third submission")
	assert.Equal(t, api.Handoff{Revision: "B"}, p.task("t").Handoff)
}

func TestASubmissionsLabelsAndPathsReachTheGateWithIt(t *testing.T) {
	p := newGatedProject(t)
	p.push(`{id: w, steps: [{id: work}, {id: review, gate: {pass_if_none_apply: true, require: [{people: [ada], when: {labels: [legal], paths: ["é/**"]}}]}}, {id: done}]}`)
	p.ok("task create Title --id t --workflow w --step review --path docs/a.md")
	require.Equal(t, api.OutcomeReleased, p.task("t").Outcome)

	p.write("changed", "docs/a.md\r\n\"\\303\\251/b.go\"\r\n")
	assert.Contains(t, p.ok("task submit t --paths-from changed --path c"), "Waiting for ada")
	assert.Equal(t, []string{"c", "docs/a.md", "é/b.go"}, p.task("t").Handoff.Paths)

	untrusted := p.person("bob", api.UserRole).Run(t, "task", "submit", "t", "--path", "docs/b.md")
	assert.Contains(t, untrusted.Stderr, "only an admin key's paths count")
	assert.Contains(t, untrusted.Stdout, "Waiting for ada")
	assert.Contains(t, p.run("task submit t --paths-from -").Stderr, "listed no path")
	assertFails(t, p.run("task submit t --paths-from - --description-file -"), 2, "cannot both read standard input")

	assert.Contains(t, p.ok("task submit t --path docs/c.md"), "has ended as released")
	assert.Contains(t, p.ok("task submit t --path docs/d.md --label legal"), "Waiting for ada")
}

func TestARunnerHandsOffWithItsToken(t *testing.T) {
	p := newGatedProject(t)
	p.ok("task create Title --id t --workflow two-gates --assignee coder")
	assertFails(t, p.run("task hand-off t --revision A"), 1, "an admin key may not hand off work")
	mustRun(t, p.as("coder"), `quorate work --once --task t -- quorate task hand-off t --summary Done --revision A`)
	task := p.task("t")
	assert.Equal(t, "review", task.StepID)
	assert.Equal(t, api.Handoff{Summary: "Done", Revision: "A"}, task.Handoff)
}

func TestApproveAsksAboutALaterSubmissionAndApprovesOnlyWhatItShowed(t *testing.T) {
	p := newGatedProject(t)
	ada := p.as("ada")
	p.bring("t", "two-gates", "")
	p.submit("t", "B")
	ada.Stdin = "y\n"
	assertFails(t, ada.Run(t, "task", "approve", "t"), 1, "say which submission you judged")
	assertFails(t, ada.Run(t, "task", "request-changes", "t", "-m", "No.", "--revision", "A"), 1, `revision "A" is not under review`)
	ada.Terminal = true
	assertFails(t, ada.Run(t, "task", "approve", "t", "--revision", "A"), 1, `revision "A" is not under review`)

	for _, try := range []struct {
		shown, meanwhile, typed, said, step string
		code                                int
	}{
		{shown: "B", typed: "", said: "nothing was approved", step: "review", code: 1},
		{shown: "B", meanwhile: "C", typed: "y", said: "NOT counted", step: "review", code: 1},
		{shown: "C", typed: "y", said: "Recorded: approved by ada", step: "sign-off"},
	} {
		asking := ada.Start(t, "task", "approve", "t")
		asking.Await("submission? [y/N]")
		assert.Contains(t, asking.Stderr.String(), "Revision: "+try.shown)
		if try.meanwhile != "" {
			p.submit("t", try.meanwhile)
		}
		fmt.Fprintln(asking.Keyboard, try.typed)
		asking.Await(try.said)
		assert.Equal(t, try.code, asking.Wait().Code)
		assert.Equal(t, try.step, p.task("t").StepID)
	}

	interrupted := ada.Start(t, "task", "approve", "t")
	interrupted.Await("[y/N]")
	assertFails(t, interrupted.Stop(), 1, "interrupted")
	assert.Contains(t, ada.OK(t, "task", "approve", "t", "--revision", "C"), "is at step deploy")
}
