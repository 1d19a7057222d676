//go:build integration

package faults_test

import (
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"quorate/internal/api"
	"quorate/test/binary"
	"quorate/test/harness"
	"quorate/test/testenv"
	"quorate/test/testenv/dynamoproxy"
)

// weather deals out faults by a seed, and counts them.
type weather struct {
	mu     sync.Mutex
	random *rand.Rand
	dealt  map[string]int
	// stragglers counts the writes that have yet to land, though their callers were cut off.
	stragglers atomic.Int64
}

func (w *weather) faults() map[string]dynamoproxy.Fault {
	return map[string]dynamoproxy.Fault{
		"a conflict":          dynamoproxy.Conflict,
		"a throttle":          dynamoproxy.Throttle,
		"a 500":               dynamoproxy.InternalError,
		"a 500 after landing": dynamoproxy.InternalErrorAfterwards,
		"a lost request":      dynamoproxy.LoseRequest,
		"a lost answer":       dynamoproxy.LoseAnswer,
		"a slow answer": func(_ dynamoproxy.Call, forward func() dynamoproxy.Answer) dynamoproxy.Answer {
			defer time.Sleep(150 * time.Millisecond)
			return forward()
		},
		"a write that lands after its connection broke": func(_ dynamoproxy.Call, forward func() dynamoproxy.Answer) dynamoproxy.Answer {
			w.stragglers.Add(1)
			time.AfterFunc(50*time.Millisecond, func() {
				forward()
				w.stragglers.Add(-1)
			})
			return dynamoproxy.Answer{}
		},
	}
}

// hook faults two writes in five, and one read in twenty.
func (w *weather) hook(call dynamoproxy.Call) dynamoproxy.Fault {
	w.mu.Lock()
	defer w.mu.Unlock()
	faults := w.faults()
	names := slices.Sorted(maps.Keys(faults))
	switch dice := w.random.IntN(100); {
	case call.IsWrite() && dice < 40:
		w.dealt[names[dice%len(names)]]++
		return faults[names[dice%len(names)]]
	case !call.IsWrite() && dice < 5:
		return []dynamoproxy.Fault{dynamoproxy.Throttle, dynamoproxy.InternalError, dynamoproxy.LoseAnswer}[dice%3]
	}
	return nil
}

func (w *weather) calm() bool { return w.stragglers.Load() == 0 }

func (w *weather) dealtEveryFault() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return len(w.dealt) == len(w.faults())
}

func TestAFaultyWireLosesNothingRepeatsNothingAndKeepsTheOrder(t *testing.T) {
	t.Parallel()
	store := testenv.DynamoDB(t)
	l := threeInstances(t, store).newLoad(2)
	w := &weather{random: rand.New(rand.NewPCG(*seed, 0)), dealt: map[string]int{}}

	store.Proxy.SetHook(w.hook)
	l.start(0, func(n tally) bool { return n.answered >= 60 && n.moved > 0 && w.dealtEveryFault() })
	l.running.Wait()
	store.Proxy.SetHook(nil)
	l.Await("every write has landed", w.calm)

	l.audit()
	t.Logf("%+v through %v", l.count(), w.dealt)
}

func TestTheDecidingVerdictSurvivesEachFault(t *testing.T) {
	t.Parallel()
	store := testenv.DynamoDB(t)
	w := harness.NewWorld(t, harness.Serve(t, store).Admin)
	w.Push(gate)
	var weather weather

	hooks := map[string]dynamoproxy.Hook{"a lost answer, and then half of the transaction": loseAnswerThenHideEntry()}
	for name, fault := range weather.faults() {
		hooks[name] = dynamoproxy.OnWrites(1, fault)
	}
	for name, hook := range hooks {
		task := w.Create(harness.On("gate"), harness.At("review"), harness.Reviewers("@admin")).ID
		store.Proxy.SetHook(hook)
		recorded := w.Approve(task)
		w.Await("every write has landed", weather.calm)

		assert.True(t, recorded.TransitionApplied, name)
		trail := w.Activity(task, "task_decision_recorded", "task_moved")
		if assert.Len(t, trail, 2, name) {
			assert.Equal(t, recorded.Decision, trail[0].Decision, name)
			assert.Equal(t, []string{recorded.Decision.ID}, trail[1].Details.DecisionIDs, name)
		}
	}
}

// loseAnswerThenHideEntry plays a BatchGetItem that sees the table from before a transaction whose head is visible already.
func loseAnswerThenHideEntry() dynamoproxy.Hook {
	lose := dynamoproxy.OnWrites(1, dynamoproxy.LoseAnswer)
	var hidden atomic.Bool
	return func(call dynamoproxy.Call) dynamoproxy.Fault {
		if call.Operation == "BatchGetItem" && strings.Contains(string(call.Body), "journal#") && !hidden.Swap(true) {
			return dynamoproxy.Succeed(struct{}{})
		}
		return lose(call)
	}
}

func TestAnUnreachableTableGives503AndTheServiceRecovers(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		fault dynamoproxy.Fault
		// writesOnly lets the request get as far as its commit.
		writesOnly bool
	}{
		"broken connections": {fault: dynamoproxy.LoseRequest},
		"throttled":          {fault: dynamoproxy.Throttle},
		"missing":            {fault: dynamoproxy.Refuse(http.StatusBadRequest, "ResourceNotFoundException")},
		"failing writes":     {fault: dynamoproxy.InternalError, writesOnly: true},
		"silent":             {},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			store := testenv.DynamoDB(t)
			server := harness.Serve(t, store)
			w := harness.NewWorld(t, server.Admin)
			task := w.Create(harness.At("review"), harness.Reviewers("@admin")).ID

			healed := make(chan struct{})
			store.Proxy.SetHook(func(call dynamoproxy.Call) dynamoproxy.Fault {
				switch {
				case c.fault == nil:
					<-healed
				case c.writesOnly && !call.IsWrite():
					return nil
				}
				return c.fault
			})
			answer := w.Send(http.MethodPost, "/tasks/"+task+"/approve", nil)
			store.Proxy.SetHook(nil)
			close(healed)

			assertUnavailable(t, answer)
			assert.NotContains(t, answer.Body, "DynamoDB")
			if c.fault != nil && !c.writesOnly {
				assertGaveUpEarly(t, server.Logs.String())
			}
			assert.True(t, w.Approve(task).TransitionApplied)
			assert.Len(t, w.AllDecisions(task), 1)
		})
	}
}

func TestTheCommandRunsOnDynamoDBAndFollowsItsStreamAcrossAKill(t *testing.T) {
	t.Parallel()
	store := testenv.DynamoDB(t)
	shell := binary.Shell{Env: store.AWSEnv()}
	key := shell.OK(t, "keys", "create", "--role", "admin", "--subject", "first", "--dynamodb", store.TableName)
	server := shell.Serve(t, "--dynamodb", store.TableName)
	w := harness.NewWorld(t, server.Admin.As(strings.TrimSpace(key)))
	w.Agents("ada", "bob")
	task := w.Create(harness.At("review"), harness.Reviewers("ada", "bob")).ID
	bob := w.Worker("bob")
	w.Await("the stream fills the inbox", func() bool { return len(bob.Inbox()) == 1 })
	session := w.Session(task, "ada")

	store.Proxy.SetHook(func(call dynamoproxy.Call) dynamoproxy.Fault {
		if call.Operation == "GetRecords" {
			return dynamoproxy.InternalError
		}
		return nil
	})
	w.Unseat(task, "reviewer", "ada")
	server.Kill()
	store.Proxy.SetHook(nil)
	server.Restart()

	w.Await("the stream ends the session", func() bool { return session.Send(http.MethodGet, "/me", nil).Status == http.StatusUnauthorized })
	assert.True(t, bob.Claim(task).Vote("approved", "Fine.").TransitionApplied)
	assert.NoFileExists(t, server.Folder.DatabasePath())
}

func TestACallThatIsNeverAnsweredDoesNotStopTheStream(t *testing.T) {
	t.Parallel()
	store := testenv.DynamoDB(t)
	var held atomic.Bool
	store.Proxy.SetHook(func(call dynamoproxy.Call) dynamoproxy.Fault {
		if call.Operation == "GetRecords" && !held.Swap(true) {
			<-t.Context().Done()
			return dynamoproxy.LoseRequest
		}
		return nil
	})
	w := harness.NewWorld(t, binary.Shell{Env: store.AWSEnv()}.Serve(t, "--dynamodb", store.TableName).Admin)

	w.AwaitListed(api.TaskFilter{}, w.Create().ID)
}
