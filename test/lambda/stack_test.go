//go:build integration

package lambda_test

import (
	"crypto/sha256"
	"encoding/base64"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/transport/board"
	"quorate/test/harness"
	"quorate/test/lambda"
	"quorate/test/testenv/dynamoproxy"
)

// awaitMetric waits for the functions' logs to count something under the name that the alarms know.
func awaitMetric(t *testing.T, stack *lambda.Stack, w *harness.World, name string) {
	t.Helper()
	metric := "Quorate " + name + " Stack=" + stack.Template.Ref("AWS::StackName")
	w.Await(name+" is counted", func() bool { return metricsIn(t, stack.Logs.String())[metric] > 0 })
}

func TestTheBoardArrivesWholeBehindTheStage(t *testing.T) {
	_, w := deploy(t)
	local := httptest.NewRecorder()
	board.Handler().ServeHTTP(local, httptest.NewRequest(http.MethodGet, "/", nil))

	for _, path := range []string{"/", ""} {
		page := w.SendToRoot(http.MethodGet, path, nil)
		require.Equal(t, http.StatusOK, page.Status)
		require.True(t, page.Body == local.Body.String(), "the page was changed on its way")
		assert.Equal(t, "text/html; charset=utf-8", page.Header.Get("Content-Type"))
		for _, tag := range []string{"script", "style"} {
			sum := sha256.Sum256([]byte(regexp.MustCompile(`(?s)<` + tag + `[^>]*>(.*?)</` + tag + `>`).FindStringSubmatch(page.Body)[1]))
			assert.Contains(t, page.Header.Get("Content-Security-Policy"), tag+"-src 'sha256-"+base64.StdEncoding.EncodeToString(sum[:])+"'")
		}
	}
}

func TestAWorkerIsSentToMCPInsideTheStage(t *testing.T) {
	stack, w := deploy(t)
	w.Agents("ada")
	id := w.Create(harness.Assignee("ada")).ID
	assert.Equal(t, stack.Admin.URL+"/mcp", w.Worker("ada").Claim(id).Claimed.MCPURL)
	assert.True(t, strings.HasSuffix(stack.Admin.URL, "/live"))
}

func TestTheSweepExpiresALeaseAndReportsToItsAlarms(t *testing.T) {
	stack, w := deploy(t)
	w.Agents("ada")
	w.Create(harness.At("approval"))
	id := w.Create(harness.Assignee("ada")).ID
	harness.Must(w.Worker("ada").API.ClaimRun(t.Context(), api.RunClaim{TaskID: id, LeaseSeconds: 1}))(t)
	stack.Deliver()

	w.Await("the run is queued again", func() bool {
		harness.Must(stack.Invoke("sweep", []byte("{}")))(t)
		return w.Runs(id)[0].Status == api.Queued
	})
	awaitMetric(t, stack, w, "Sweeps")
	awaitMetric(t, stack, w, "StuckTasks")
}

func TestEachSweepSendsACanaryToBothReaders(t *testing.T) {
	stack, w := deploy(t)
	for sweeps := 1.0; sweeps <= 2; sweeps++ {
		harness.Must(stack.Invoke("sweep", []byte("{}")))(t)
		require.Zero(t, stack.Deliver())
		w.Await("both readers count it", func() bool {
			counts, by := metricsIn(t, stack.Logs.String()), " Stack="+stack.Template.Ref("AWS::StackName")
			return counts["Quorate DispatchCanaries"+by] == sweeps && counts["Quorate TerminateSessionsCanaries"+by] == sweeps
		})
	}
}

// quorumSnapshot has the narrowest policy, and some credentials take more reading than others.
func TestEveryKindOfCallerMayReadASnapshot(t *testing.T) {
	_, w := deploy(t)
	w.Agents("ada", "bob")
	id := w.Create(harness.On(w.Push(read(t, "examples", "two-of-three.yaml"))), harness.Assignee("ada")).ID
	worker := w.Worker("ada")
	lastRound := worker.Claim(id)
	lastRound.Finish()

	for _, caller := range []harness.Actor{w.Actor, w.Key(api.ViewerRole, "maya"), worker, w.Session(id, "ada").Actor, lastRound.Actor} {
		assert.Equal(t, 2, caller.Snapshot(id).Round)
	}
}

// A request does a recheck's first tasks itself. Here it cannot, so the stream's function must be allowed all the same writes.
func TestTheStreamMayCarryOutARecheck(t *testing.T) {
	stack, w := deploy(t)
	w.Group("backend", "ann")
	id := w.Create(harness.On(w.Push("{id: team, steps: [{id: work}, {id: review, gate: {require: [{name: Backend, groups: [backend], count: 1}]}}, {id: done}]}")), harness.At("review")).ID
	stack.Deliver()

	stack.Proxy.SetHook(refuseReadsOfRechecks)
	w.SetDisabled("ann", true)
	stack.Proxy.SetHook(nil)
	require.Equal(t, []string{"Backend pending"}, w.Requirements(id))

	require.Zero(t, stack.Deliver())
	assert.Equal(t, []string{"Backend unmeetable"}, w.Requirements(id))
}

func refuseReadsOfRechecks(call dynamoproxy.Call) dynamoproxy.Fault {
	if call.Operation == "GetItem" && strings.Contains(string(call.Body), `"rechecks"`) {
		return dynamoproxy.Refuse(http.StatusBadRequest, "AccessDeniedException")
	}
	return nil
}

// Learning whether a commit landed takes calls that no ordinary request makes.
func TestEachFunctionMaySettleACommitInDoubt(t *testing.T) {
	stack, w := deploy(t)
	w.Agents("ada", "bob")
	id := w.Create(harness.At("review"), harness.Reviewers("ada")).ID
	ada, maya := w.Session(id, "ada"), w.Person("maya")

	for _, change := range []func(){
		func() { w.Seat(id, "reviewer", "@maya") },
		func() { w.Reassign(id, "bob") },
		func() { ada.Vote("approved", "Sound.") },
		func() { maya.Approve(id) },
		func() { w.Move(id, "work") },
	} {
		stack.Proxy.SetHook(dynamoproxy.OnWrites(1, dynamoproxy.LoseAnswer))
		change()
	}
	assert.Equal(t, []string{"review > approval (quorum)", "approval > work (manual)"}, w.Moves(id))
	assert.Len(t, w.AllDecisions(id), 2)
}

func TestATableThatFailsGives503AndIsCounted(t *testing.T) {
	stack, w := deploy(t)
	stack.Proxy.SetHook(func(dynamoproxy.Call) dynamoproxy.Fault { return dynamoproxy.InternalError })
	response := w.Send(http.MethodGet, "/tasks/any/quorum", nil)
	stack.Proxy.SetHook(nil)

	assert.Equal(t, http.StatusServiceUnavailable, response.Status)
	assert.Equal(t, "1", response.Header.Get("Retry-After"))
	awaitMetric(t, stack, w, "RequestFaults")
	id := response.Header.Get("X-Request-Id")
	require.NotEmpty(t, id)
	assert.Contains(t, response.Body, "(request "+id+")")
	assert.Contains(t, stack.Logs.String(), `"request_id":"`+id+`"`)
	assert.Equal(t, http.StatusNotFound, w.Send(http.MethodGet, "/tasks/any/quorum", nil).Status)
}
