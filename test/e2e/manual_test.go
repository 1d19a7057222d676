package e2e

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/test/binary"
	"quorate/test/harness"
	"quorate/test/testenv"
)

var shellBlock = regexp.MustCompile("(?s)```sh\n(.*?)```")

// scriptsUnder returns the blocks of shell in one section of a page.
func scriptsUnder(t *testing.T, page, heading string) (scripts []string) {
	text, err := os.ReadFile(testenv.InProject(page))
	require.NoError(t, err)
	_, section, _ := strings.Cut(string(text), "\n## "+heading+"\n")
	section, _, _ = strings.Cut(section, "\n## ")
	for _, block := range shellBlock.FindAllStringSubmatch(section, -1) {
		scripts = append(scripts, block[1])
	}
	require.NotEmpty(t, scripts, "%s has no commands under %q", page, heading)
	return scripts
}

func mustRun(t *testing.T, shell binary.Shell, script string) string {
	t.Helper()
	result := shell.Script(t, script).Wait()
	require.Zero(t, result.Code, result.Stderr)
	return result.Stdout
}

func TestTheReadmesFirstReviewRuns(t *testing.T) {
	p := newProject(t)
	build, review, _ := strings.Cut(scriptsUnder(t, "README.md", "A first review")[0], "\n")
	require.Contains(t, build, "go build", "only the build is left out")
	out := mustRun(t, binary.Shell{}.With("QUORATE_URL="+p.server.URL, "QUORATE_DATA="+string(p.server.Folder)), review)
	assert.Contains(t, out, "Waiting for admin")
	require.NotNil(t, p.task("first").Release)
	assert.Equal(t, []string{"checker", "admin"}, p.task("first").Release.ApprovedBy)
}

func TestTheRecipeGatesAJobThatIsRunAgainOrForANewCommit(t *testing.T) {
	p := newProject(t)
	p.person("ada", api.UserRole)
	recipe := scriptsUnder(t, "docs/cli.md", "Gating a CI job")
	printed := strings.Fields(mustRun(t, p.admin, recipe[0]))
	ci := p.with(printed[len(printed)-1]).With("PULL_REQUEST=7")
	waitingLine := regexp.MustCompile(`\d\d:\d\d:\d\d Task pr-7 is at`)
	job := func(commit string) *binary.Process {
		started := ci.With("COMMIT="+commit).Script(t, recipe[1])
		harness.Await(t, "the job waits", func() bool { return waitingLine.MatchString(started.Stderr.String()) })
		return started
	}
	deploys := func(job *binary.Process, commit string) {
		t.Helper()
		result := job.Wait()
		assert.Zero(t, result.Code, result.Stderr)
		assert.True(t, strings.HasSuffix(result.Stdout, "\nDeploying "+commit+"\n"), result.Stdout)
	}

	first := job("A")
	p.reject("ada", "pr-7")
	assertFails(t, first.Wait(), 5, `revision "A" was rejected`)
	assertFails(t, job("A").Wait(), 5, `revision "A" was rejected`)

	overtaken, latest, again := job("B"), job("C"), job("C")
	assertFails(t, overtaken.Wait(), 5, `revision "C" in place of revision "B"`)
	p.approve("pr-7")
	deploys(latest, "C")
	deploys(again, "C")
	deploys(job("C"), "C")

	afterRelease := job("D")
	assert.Empty(t, p.task("pr-7").Outcome)
	p.approve("pr-7")
	deploys(afterRelease, "D")
}

func TestTheManualsPipeFromGitListsBothEndsOfARename(t *testing.T) {
	p := newProject(t)
	p.ok("task create Title --id rate-limit")
	shell := p.admin.With("GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_AUTHOR_NAME=a", "GIT_COMMITTER_NAME=a", "EMAIL=a@example.com")
	mustRun(t, shell, `git init -qb main; mkdir auth docs; echo text > auth/é; git add .; git commit -qm first
		git checkout -qb work; git mv auth/é 'docs/a b'; git commit -qm second
	`+scriptsUnder(t, "docs/cli.md", "Bringing work")[0])
	assert.Equal(t, []string{"auth/é", "docs/a b"}, p.task("rate-limit").Handoff.Paths)
}

func TestTheManualsNewPersonCanVoteForTheirGroup(t *testing.T) {
	p := newProject(t)
	mustRun(t, p.admin, scriptsUnder(t, "docs/cli.md", "People and groups")[0])
	assert.Regexp(t, `mira +yes`, p.ok("person list"))
	assert.Equal(t, "mira\n", p.ok("group show backend"))
}
