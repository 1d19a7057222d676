//go:build integration

package pullrequests

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/test/binary"
	"quorate/test/harness"
	"quorate/test/testenv"
	"quorate/test/testenv/giteatest"
)

func TestTheTutorialRuns(t *testing.T) {
	t.Parallel()
	var blocks []string
	page := harness.Must(os.ReadFile(testenv.InProject("docs", "pull-requests.md")))(t)
	section := strings.Split(string(page), "\n## ")[1]
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(section, -1) {
		blocks = append(blocks, block[1])
	}
	require.True(t, strings.HasPrefix(blocks[0], "export GITEA="), "only the addresses are left out")
	free := harness.Must(net.Listen("tcp", "127.0.0.1:0"))(t)
	require.NoError(t, free.Close())

	shell := binary.Shell{Dir: t.TempDir()}.With(
		"GITEA="+giteatest.Start(t).URL, "ADMIN=root:"+giteatest.Password, "QUORATE_URL=http://"+free.Addr().String(), "QUORATE_DATA="+t.TempDir())
	require.NoError(t, os.Symlink(testenv.InProject("examples"), filepath.Join(shell.Dir, "examples")))
	// The page's loops sleep, and so end here if what they wait for never comes.
	const bounded = `trap 'kill $!' EXIT; sleep() { naps=$((naps + 1)); [ $naps -lt 200 ] || exit 9; command sleep 0.2; }` + "\n"
	// Before the review, Ada posts a success herself, and Gitea's own webhook has it put right.
	const forged = `head=$(api "$ADMIN" GET $SHOP/branches/hello | sed 's/.*"commit":{"id":"\([^"]*\)".*/\1/')
		api ada:$PASSWORD POST $SHOP/statuses/$head '{"context": "quorate/main", "state": "success"}'
		until api "$ADMIN" GET $SHOP/commits/hello/status | grep -q '"state":"pending"'; do sleep 1; done
	`
	result := shell.Script(t, bounded+strings.Join(slices.Insert(blocks, len(blocks)-1, forged)[1:], "")).Wait()
	require.Zero(t, result.Code, result.Stdout+result.Stderr)
	assert.Regexp(t, `(?s)Not yet\..*Merged\.`, result.Stdout, result.Stderr)
}

func TestAnAgentReworksItsOwnPullRequestOnItsBranch(t *testing.T) {
	s := newShop(t)
	account := s.gitea.NewUser(t, "coder")
	s.grant(account)
	harness.Must(s.API.AddAgent(t.Context(), api.NewAgent{ID: "coder", Logins: map[string]string{"git": account.Login}}))(t)
	p := s.open(account, "Add a basket", "basket.go")
	p.hint()
	assert.Equal(t, "coder", p.task().Runner)

	shell := binary.Shell{Dir: t.TempDir()}.With("QUORATE_URL="+s.Server.URL, "QUORATE_DATA="+t.TempDir(), "HOME="+t.TempDir(), "GIT_CONFIG_GLOBAL="+os.DevNull)
	run := func(shell binary.Shell, script string) string {
		result := shell.Script(t, script).Wait()
		require.Zero(t, result.Code, result.Stderr)
		s.settle()
		return result.Stdout
	}
	remote := strings.Replace(s.gitea.URL, "//", "//"+account.Login+":"+account.Token+"@", 1) + "/" + s.name
	run(shell, fmt.Sprintf("git clone -q --single-branch %s . && git config user.name Coder && git config user.email %s", remote, account.Email()))
	work := func(worker harness.Actor, script string) string {
		return run(shell.With("QUORATE_KEY="+worker.API.Credential), "quorate work --once --git --remote origin -- sh -c '"+script+"'")
	}

	seen := work(s.checker, `git rev-parse HEAD; quorate task request-changes "$QUORATE_TASK_ID" --comment "It has no test."`)
	assert.Contains(t, seen, p.head)
	p.requireStatus("failure", "rejected by checker")

	work(s.Worker("coder"), `grep "It has no test" >basket_test.go`)
	assert.Equal(t, "work", p.task().StepID, "the turn's end submits nothing")
	assert.Empty(t, p.task().Quorum.Attention)
	p.head = strings.Fields(run(shell, "git ls-remote origin refs/heads/"+p.branch))[0]
	p.awaitPush()
	p.hint()
	task := p.task()
	assert.Equal(t, api.Submission{Number: 2, Revision: p.head}, task.Submission)
	assert.Equal(t, []string{"basket.go", "basket_test.go"}, task.Handoff.Paths)
	assert.False(t, task.PullRequest.UnknownAuthor)
}
