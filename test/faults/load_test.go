package faults_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"github.com/anishathalye/porcupine"
	"github.com/stretchr/testify/assert"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/internal/cli/client"
	"quorate/internal/policy"
	"quorate/test/harness"
)

var seed = flag.Uint64("seed", 1, "chooses the requests, the faults and the moments of each kill; the scheduler still interleaves them")

const clients = 6

// office is a service with the gate workflow, and a key for each reviewer.
type office struct {
	*harness.World
	t    *testing.T
	keys map[people]string
	// urls are the instances of the service.
	urls []string
}

func newOffice(t *testing.T, w *harness.World) *office {
	o := &office{World: w, t: t, keys: map[people]string{}, urls: []string{w.API.URL}}
	w.Push(gate)
	w.Agent("bystander")
	for who, name := range names {
		o.keys[who] = w.Person(name).API.Credential
	}
	return o
}

// newTask makes a task in the model's first state. The bystander keeps a session active, whoever is unseated.
func (o *office) newTask() string {
	id := o.Create(harness.On("gate"), harness.At("review"), harness.Reviewers("@ada", "@bob", "@cyd")).ID
	o.Session(id, "bystander")
	return id
}

// load is clients at work on some tasks, and the record of what they asked and were told.
type load struct {
	*office
	tasks   []string
	began   time.Time
	running sync.WaitGroup

	mu      sync.Mutex
	history []porcupine.Operation
	// verdicts holds each verdict sent, by its comment: its answer, or nil if that is unknown.
	verdicts map[string]*api.Recorded
	tally    tally
}

type tally struct{ answered, unknown, moved, late int }

func (o *office) newLoad(tasks int) *load {
	l := &load{office: o, began: time.Now(), verdicts: map[string]*api.Recorded{}}
	for range tasks {
		l.tasks = append(l.tasks, o.newTask())
	}
	return l
}

// start sets the clients going. Each stops when enough says so, or when its server is gone.
func (l *load) start(stream uint64, enough func(tally) bool) {
	for n := range clients {
		l.running.Go(func() {
			random := rand.New(rand.NewPCG(*seed, stream*clients+uint64(n)))
			seen := map[string]answer{}
			for turn := 0; !enough(l.count()) && !l.t.Failed(); turn++ {
				task := l.tasks[random.IntN(len(l.tasks))]
				in := choose(random, task, seen[task])
				out, err := l.do(n, in, fmt.Sprintf("client %d, turn %d", n, turn))
				if _, refused := errors.AsType[*refusal.Error](err); err != nil && !refused {
					return
				}
				if in.verb == look || in.verb == move || out.step != "" || out.late {
					seen[task] = out
				}
			}
		})
	}
}

// choose keeps a task at its gate for most of the time, since the races are there.
func choose(random *rand.Rand, task string, seen answer) request {
	in := request{task: task, who: 1 << random.IntN(len(names))}
	switch dice := random.IntN(100); {
	case seen.moved || seen.step == "work" || seen.step == "done":
		in.verb, in.step = move, "review"
	case dice < 50:
		in.verb, in.round = approve, seen.round*random.IntN(2)
	case dice < 57:
		in.verb, in.round = reject, seen.round*random.IntN(2)
	case dice < 70:
		in.verb = seat
	case dice < 78:
		in.verb = unseat
	case dice < 81:
		in.verb, in.step = move, []string{"work", "done"}[random.IntN(2)]
	default:
		in.verb = look
	}
	return in
}

func (l *load) count() tally {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.tally
}

// do makes one request, and records it.
func (l *load) do(clientID int, in request, comment string) (answer, error) {
	admin := l.API
	admin.URL = l.urls[clientID%len(l.urls)]
	op := porcupine.Operation{ClientId: clientID, Input: in, Call: int64(time.Since(l.began))}
	out, recorded, err := l.send(l.t.Context(), admin, in, comment)
	op.Return = int64(time.Since(l.began))
	if refused, ok := errors.AsType[*refusal.Error](err); ok {
		assert.Equal(l.t, refusal.Unavailable, refused.Code, "%+v: %v", in, err)
	}

	l.mu.Lock()
	defer l.mu.Unlock()
	if in.verb == approve || in.verb == reject {
		l.verdicts[comment] = recorded
	}
	if err != nil {
		out, op.Return = answer{unknown: true}, math.MaxInt64
	}
	l.tally.add(out)
	if op.Output = out; err == nil || in.verb != look {
		l.history = append(l.history, op)
	}
	if recorded != nil {
		in.verb = aim
		op.Input, op.Output = in, answer{round: out.round, seated: out.seated}
		l.history = append(l.history, op)
	}
	return out, err
}

func (t *tally) add(out answer) {
	switch {
	case out.unknown:
		t.unknown++
		return
	case out.moved:
		t.moved++
	case out.late:
		t.late++
	}
	t.answered++
}

// send also returns the whole answer to a verdict that was acknowledged.
func (l *load) send(ctx context.Context, admin client.Client, in request, comment string) (answer, *api.Recorded, error) {
	switch in.verb {
	case look:
		snapshot, err := admin.Snapshot(ctx, in.task)
		return withCounts(answer{step: snapshot.StepID, round: snapshot.Round}, snapshot.Guards), nil, err
	case seat:
		seated, err := admin.ClaimSeat(ctx, in.task, api.SeatClaim{Role: policy.Reviewer, UserID: names[in.who]})
		return answer{seated: seated.Outcome == api.Unchanged}, nil, err
	case unseat:
		return answer{}, nil, admin.RemoveSeat(ctx, in.task, policy.Reviewer, names[in.who], "")
	case move:
		task, err := admin.Move(ctx, in.task, api.ManualMove{StepID: in.step, Reason: comment})
		if refusal.Conflict.Is(err) && in.step == "done" {
			return answer{overtaken: true}, nil, nil
		}
		return answer{step: task.StepID, round: task.Round}, nil, err
	}
	word := map[verb]string{approve: policy.Approved, reject: policy.Rejected}[in.verb]
	recorded, err := admin.As(l.keys[in.who]).Decide(ctx, in.task, api.Verdict{Decision: word, Comment: comment, Round: in.round})
	if err != nil {
		return answer{}, nil, err
	}
	d := recorded.Decision
	out := answer{round: d.Round, seated: d.Role == policy.Reviewer, late: d.Late, moved: recorded.TransitionApplied}
	if !d.Late {
		out.step = d.StepID
		out = withCounts(out, recorded.Guards)
	}
	return out, &recorded, nil
}

func withCounts(out answer, guards []api.Guard) answer {
	if len(guards) > 0 {
		out.required, out.received = guards[0].RequiredCount, guards[0].ReceivedCount
	}
	return out
}
