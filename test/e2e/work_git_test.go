package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/test/harness"
)

// git runs git in the project's folder, as its user.
func (p *project) git(line string) string {
	p.t.Helper()
	cmd := exec.Command("git", strings.Fields("-c user.name=Ada -c user.email=ada@example.com "+line)...)
	cmd.Dir, cmd.Env = p.dir, append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
	out, err := cmd.CombinedOutput()
	require.NoError(p.t, err, "%s", out)
	return strings.TrimSpace(string(out))
}

// useGit makes the project's folder a repository, and returns the flags for a worker in it.
func (p *project) useGit() string {
	p.git("init -qb main")
	p.git("commit -qm First --allow-empty")
	return "--git --worktrees " + p.t.TempDir() + " "
}

func TestARunnersCommitIsWhatItsReviewerGets(t *testing.T) {
	p := newProject(t, "coder", "lenient")
	once := p.useGit() + "--once --task t"
	p.ok("task create Title --id t --assignee coder --reviewer lenient")
	assert.Zero(t, p.work("coder", once, `echo Work. > file; echo '{"summary": "Done.", "revision": "main"}' > "$QUORATE_HANDOFF"`).Wait().Code)
	commit := p.git("rev-parse quorate/t")
	assert.Equal(t, commit, p.task("t").Handoff.Revision)
	assert.Equal(t, "Done.", p.task("t").Handoff.Summary)

	review := p.work("lenient", once, `echo "$QUORATE_REVISION"; git rev-parse HEAD; cat file -`).Wait().Stdout
	assert.True(t, strings.HasPrefix(review, commit+"\n"+commit+"\nWork.\n"), review)
	assert.Contains(t, review, "git diff "+p.git("rev-parse main")+" HEAD")
	assert.NoFileExists(t, filepath.Join(p.dir, "file"))

	// The runner may take a turn while its work is being judged, but cannot change that work.
	p.ok("task wake t --agent coder")
	assertFails(t, p.work("coder", once, "true").Wait(), 0, "finished")
	p.ok("task wake t --agent coder")
	assertFails(t, p.work("coder", once, "echo More. > file").Wait(), 1, "the handoff was refused")
	assert.Equal(t, commit, p.task("t").Handoff.Revision)
}

func TestWorkIsHandedOffOnlyOnceItIsPushed(t *testing.T) {
	p := newProject(t, "coder")
	flags := p.useGit() + "--remote origin --base trunk --task t"
	p.git("clone -q --bare . origin.git")
	p.git("remote add origin origin.git")
	p.git("-C origin.git branch trunk " + p.git("-C origin.git commit-tree -p main -m Trunk main^{tree}"))
	p.git("-C origin.git config core.hooksPath ..")
	p.assign("t")

	p.write("pre-receive", "#!/bin/sh\nexit 1\n")
	assertFails(t, p.work("coder", flags+" --once", "touch first").Wait(), 1, "was not pushed")
	assert.Equal(t, api.FailureGit, p.runs("t")[0].Failure.Cause)

	p.write("pre-receive", "#!/bin/sh\necho > ../pushing; sleep 600\n")
	p.ok("task wake t --agent coder")
	hung := p.work("coder", flags, "touch second")
	p.read("pushing")
	assertFails(t, hung.Stop(), 0, "gave the run back")

	p.write("pre-receive", "#!/bin/sh\n")
	assertFails(t, p.work("coder", flags+" --once", "true").Wait(), 0, "finished")
	assert.Equal(t, p.git("-C origin.git rev-parse quorate/t"), p.task("t").Handoff.Revision)
	assert.Equal(t, "Title of t\nTitle of t\nTrunk\nFirst", p.git("-C origin.git log --format=%s quorate/t"))
}

func TestNothingIsReviewedInPlaceOfAMissingRevision(t *testing.T) {
	p := newProject(t, "lenient")
	p.ok("task create Title --id t --step review --reviewer lenient --revision", strings.Repeat("a", 40))
	result := p.work("lenient", p.useGit()+"--once --task t", "echo reviewed").Wait()
	assertFails(t, result, 1, "has no commit aaaa")
	assert.Empty(t, result.Stdout)
	assert.Equal(t, api.FailureBadRevision, p.runs("t")[0].Failure.Cause)
}

func TestTheWorkOfTurnsThatDoNotFinishIsSaved(t *testing.T) {
	p := newProject(t, "coder", "idle")
	flags := p.useGit()
	const draft = `echo Draft. > file; echo > "$TMPDIR/$QUORATE_TASK_ID"; `
	for _, id := range []string{"failed", "stopped", "killed"} {
		p.assign(id)
	}
	assertFails(t, p.work("coder", flags+"--once --task failed", draft+"exit 3").Wait(), 1, "exit status 3")
	stopped := p.work("coder", flags+"--task stopped", draft+"sleep 600")
	// What a command writes while it is being stopped is saved too, though another worker looks on.
	killed := p.work("coder", flags+"--task killed", `trap 'sleep 2; echo Last words. >> file' TERM; `+draft+"sleep 600 & wait")
	p.read("stopped")
	p.read("killed")
	stopped.Stop()
	killed.Signal(os.Kill)
	p.work("idle", flags, "true").Await("cleared away the worktree of a worker that died")

	for id, want := range map[string]string{"failed": "Draft.", "stopped": "Draft.", "killed": "Draft.\nLast words."} {
		assert.Equal(t, want, p.git("show quorate/"+id+":file"))
		assert.Empty(t, p.task(id).Handoff.Revision)
	}
	harness.Await(t, "only the user's checkout is left", func() bool { return !strings.Contains(p.git("worktree list"), "\n") })
}
