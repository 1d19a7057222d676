//go:build integration

package pullrequests

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/followup/pullrequest"
	"quorate/internal/settings"
	"quorate/localstack"
	"quorate/test/harness"
	"quorate/test/testenv"
	"quorate/test/testenv/forgetest"
	"quorate/test/testenv/giteatest"
)

const secret = "the-webhooks-secret"

type object = giteatest.Object

// shop is a repository with a protected branch, and a Quorate that gates it. Nothing runs in the background, and
// Gitea sends no webhook: a story sends the hints that it wants.
type shop struct {
	*harness.Local
	t              testing.TB
	gitea          *giteatest.Server
	name, path     string
	bot, ada, mira giteatest.User
	checker        harness.Actor

	mutex sync.Mutex
	calls []string
	// intercept answers in Gitea's place, if it returns true.
	intercept func(http.ResponseWriter, *http.Request) bool
}

func newShop(t *testing.T) *shop {
	t.Parallel()
	return openShop(t)
}

func openShop(t testing.TB) *shop {
	gitea := giteatest.Start(t)
	s := &shop{t: t, gitea: gitea, bot: gitea.NewUser(t, "quorate"), ada: gitea.NewUser(t, "ada"), mira: gitea.NewUser(t, "mira")}
	s.name = s.mira.Login + "/Shop"
	s.path = "/repos/" + s.name
	s.mira.Do(t, "POST /user/repos", object{"name": "Shop", "auto_init": true}, nil)
	s.grant(s.bot, s.ada)
	s.mira.Do(t, "POST "+s.path+"/branch_protections", object{"rule_name": "main", "enable_status_check": true, "status_check_contexts": []string{"quorate/main"}}, nil)

	onward := httputil.NewSingleHostReverseProxy(harness.Must(url.Parse(gitea.URL))(t))
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mutex.Lock()
		s.calls = append(s.calls, r.Method+" "+r.URL.Path)
		intercept := s.intercept
		s.mutex.Unlock()
		if intercept == nil || !intercept(w, r) {
			onward.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(proxy.Close)

	s.serve(settings.Forge{Type: settings.Gitea, URL: proxy.URL, Token: settings.Secret(s.bot.Token), WebhookSecret: secret})
	return s
}

// serve starts the Quorate, with its people and its workflow.
func (s *shop) serve(forge settings.Forge) {
	t := s.t
	forge.Name, forge.Repositories = "git", map[string]string{s.name: "pull-request"}
	store := testenv.SQLite(t)
	s.Local = &harness.Local{Store: store, Table: &harness.Table{Table: store.Table}, Clock: &harness.Clock{}}
	s.Server = harness.Serve(t, store, func(config *localstack.Config) {
		config.Table, config.Environment, config.LocalURL = s.Table, s.Clock, "http://127.0.0.1:8080"
		config.Settings.Forges = []settings.Forge{forge}
	})
	s.World, s.Logs = harness.NewWorld(t, s.Server.Admin), s.Server.Logs
	s.Agents("checker")
	s.checker = s.Worker("checker")
	s.register("ada", s.ada)
	s.register("mira", s.mira)
	for group, members := range map[string][]string{"maintainers": {"ada", "mira"}, "security": {"mira"}} {
		require.Equal(t, http.StatusOK, s.Send(http.MethodPut, "/groups/"+group, object{"members": members}).Status)
	}
	s.Push(string(harness.Must(os.ReadFile(testenv.InProject("examples", "pull-request.yaml")))(t)))
}

func (s *shop) grant(users ...giteatest.User) {
	for _, user := range users {
		s.mira.Do(s.t, "PUT "+s.path+"/collaborators/"+user.Login, object{"permission": "write"}, nil)
	}
}

func (s *shop) register(person string, account giteatest.User) {
	harness.Must(s.API.PutPerson(s.t.Context(), person, api.PersonEdit{Logins: map[string]string{"git": account.Login}}))(s.t)
}

func (s *shop) interceptWith(intercept func(http.ResponseWriter, *http.Request) bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.intercept = intercept
}

// callsDuring returns what Quorate asks of Gitea.
func (s *shop) callsDuring(do func()) []string {
	s.mutex.Lock()
	before := len(s.calls)
	s.mutex.Unlock()
	do()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.calls[before:]
}

// settle delivers the stream and the outbox until nothing more is due.
func (s *shop) settle() {
	s.t.Helper()
	for range 100 {
		if s.Deliver(); !forgetest.Attempt(s.t, s.Server.Stack.Outbox) {
			return
		}
	}
	require.Fail(s.t, "the outbox never came to rest")
}

// sweep lets the time pass until the next sweep.
func (s *shop) sweep() {
	s.Clock.Advance(s.Clock.Now().Add(pullrequest.SweepEvery).Truncate(pullrequest.SweepEvery).Add(5 * time.Second).Sub(s.Clock.Now()))
	s.Server.Stack.Outbox.Tick(s.t.Context())
	s.settle()
}

func (s *shop) sendHook(path, event, key, body string) int {
	request := harness.Must(http.NewRequest(http.MethodPost, s.Server.URL+path, bytes.NewBufferString(body)))(s.t)
	request.Header.Set("X-Gitea-Event", event)
	if key != "" {
		mac := hmac.New(sha256.New, []byte(key))
		mac.Write([]byte(body))
		request.Header.Set("X-Gitea-Signature", fmt.Sprintf("%x", mac.Sum(nil)))
	}
	response, err := http.DefaultClient.Do(request)
	require.NoError(s.t, err)
	defer response.Body.Close()
	return response.StatusCode
}

// commit adds a file to a branch of a repository, which it makes from main if it is new.
func (s *shop) commit(by giteatest.User, path, branch, file string, isNew bool) string {
	change := object{"content": base64.StdEncoding.EncodeToString([]byte(file)), "branch": branch}
	if isNew {
		change["branch"], change["new_branch"] = "main", branch
	}
	var made struct{ Commit struct{ SHA string } }
	by.Do(s.t, "POST "+path+"/contents/"+file, change, &made)
	return made.Commit.SHA
}

// pull is a pull request of a shop's.
type pull struct {
	*shop
	ID, Number            int
	head, branch, address string
}

func (s *shop) open(by giteatest.User, title, file string) *pull {
	branch := giteatest.Unique("work")
	return s.propose(by, title, branch, s.commit(by, s.path, branch, file, true))
}

func (s *shop) propose(by giteatest.User, title, branch, head string) *pull {
	p := &pull{shop: s, branch: branch, head: head}
	var made struct{ ID, Number int }
	by.Do(s.t, "POST "+s.path+"/pulls", object{"title": title, "head": branch, "base": "main"}, &made)
	p.ID, p.Number, p.address = made.ID, made.Number, fmt.Sprint(s.path, "/pulls/", made.Number)
	return p
}

func (p *pull) push(by giteatest.User, file string) {
	p.head = p.commit(by, p.path, p.branch, file, false)
	p.awaitPush()
}

// awaitPush waits until Gitea has done with the head, which is when it would send its webhook.
func (p *pull) awaitPush() {
	harness.Await(p.t, "Gitea takes in the push", func() bool {
		_, timeline := p.mira.Try(p.t, fmt.Sprint("GET ", p.path, "/issues/", p.Number, "/timeline"), nil)
		return strings.Contains(string(timeline), p.head)
	})
}

func (p *pull) taskID() string { return fmt.Sprint("pr:git:", p.ID) }
func (p *pull) task() api.Task { return p.Task(p.taskID()) }

func (p *pull) hintBody() string {
	return fmt.Sprintf(`{"repository": {"full_name": %q}, "pull_request": {"number": %d}}`, p.name, p.Number)
}

func (p *pull) hint() {
	p.t.Helper()
	require.Equal(p.t, http.StatusAccepted, p.sendHook("/hooks/git", "pull_request", secret, p.hintBody()))
	p.settle()
}

func (p *pull) review(by giteatest.User, event, body string, onLines ...object) (id int) {
	var made struct{ ID int }
	by.Do(p.t, "POST "+p.address+"/reviews", object{"event": event, "body": body, "commit_id": p.head, "comments": onLines}, &made)
	return made.ID
}

func (p *pull) edit(change object) { p.mira.Do(p.t, "PATCH "+p.address, change, nil) }

func (p *pull) checkerApproves(reason string) {
	p.t.Helper()
	p.checker.Claim(p.taskID()).Vote("approved", reason)
	p.settle()
}

// release takes the present commit through the gate.
func (p *pull) release() {
	p.t.Helper()
	p.hint()
	p.checkerApproves("Sound.")
	p.review(p.mira, "APPROVED", "")
	p.hint()
	p.requireStatus("success", "")
}

func (s *shop) statusOf(commit, name string) (state, description string) {
	var combined struct {
		Statuses []struct{ Context, Status, Description string }
	}
	s.mira.Do(s.t, "GET "+s.path+"/commits/"+commit+"/status", nil, &combined)
	for _, status := range combined.Statuses {
		if status.Context == name {
			return status.Status, status.Description
		}
	}
	return "", ""
}

func (p *pull) requireStatus(state, saying string) {
	p.t.Helper()
	present, description := p.statusOf(p.head, "quorate/main")
	require.Equal(p.t, state, present, "%s\n%s", description, p.Logs)
	require.Contains(p.t, description, saying)
}

// comment returns Quorate's one comment.
func (p *pull) comment() string {
	var comments []struct{ Body string }
	p.mira.Do(p.t, fmt.Sprint("GET ", p.path, "/issues/", p.Number, "/comments"), nil, &comments)
	require.Len(p.t, comments, 1)
	return comments[0].Body
}

// merges reports whether Gitea lets Ada merge.
func (p *pull) merges() (merged bool) {
	harness.Await(p.t, "Gitea has looked for conflicts", func() bool {
		status, answer := p.ada.Try(p.t, "POST "+p.address+"/merge", object{"Do": "merge"})
		merged = status == http.StatusOK
		return merged || strings.Contains(string(answer), "required status checks")
	})
	return merged
}
