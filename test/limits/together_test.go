package limits_test

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/aws/aws-lambda-go/events"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/base/limits"
	"quorate/internal/policy"
	"quorate/internal/storage/table"
	"quorate/internal/task"
	"quorate/test/harness"
	"quorate/test/testenv"
)

var roles = []policy.Role{policy.Reviewer, policy.Approver, policy.Watcher, policy.Collaborator}

// giant is a task at every limit at once. Wherever two of its ids can differ they do, and none of them compresses.
type giant struct {
	*harness.Local
	t      *testing.T
	random *rand.Rand
	// text makes free text of n bytes.
	text func(n int) string

	id, runner                  string
	steps, participants, groups []string
}

// letters returns random letters of four bytes each.
func (g *giant) letters(n int) string {
	var text []rune
	for len(text) < n {
		if r := 0x20000 + g.random.Int32N(0x12000); unicode.Is(unicode.Unified_Ideograph, r) {
			text = append(text, r)
		}
	}
	return string(text)
}

func (g *giant) name(string) string { return g.letters(limits.MaxIDChars) }

func (g *giant) agent(string) policy.Participant  { return policy.Agent(g.name("")) }
func (g *giant) person(string) policy.Participant { return policy.Person(g.name("")) }

// generatedID is like the ids that the engine makes.
func (g *giant) generatedID() string {
	return strings.Map(func(rune) rune { return 'A' + g.random.Int32N(32) }, strings.Repeat(" ", 16))
}

// newGiant makes the task, at the second of two gates. Either sends it to the other on one approval.
// The first seats and wakes another hundred participants in every role, from its template.
func newGiant(t *testing.T, text func(g *giant, n int) string) *giant {
	g := &giant{Local: harness.NewLocal(t, testenv.SQLite(t)), t: t, random: rand.New(rand.NewPCG(1, 1))}
	g.text = func(n int) string { return text(g, n) }
	g.id, g.runner = g.name(""), g.name("")
	g.steps, g.participants = numbered(limits.MaxSteps, g.name), numbered(limits.MaxParticipants, g.name)
	g.Agent(g.runner)

	g.groups = numbered(limits.MaxGroupsNamed, g.name)
	g.Create(harness.ID(g.id), harness.On(g.Push(g.workflow())), harness.At(g.steps[1]), harness.Assignee(g.runner), func(task *api.NewTask) {
		task.Title, task.Description = g.letters(limits.MaxTitleChars), g.text(limits.MaxTextBytes)
		task.Labels = numbered(limits.MaxLabels, func(string) string { return g.letters(limits.MaxAllLabelBytes / limits.MaxLabels / 4) })
		task.Handoff = api.Handoff{Summary: g.text(limits.MaxTextBytes), URL: g.text(limits.MaxLinkBytes), Revision: g.text(limits.MaxLinkBytes)}
	})
	return g
}

// workflow is YAML, since only aliases let a file within its limit name this much.
func (g *giant) workflow() string {
	file := "id: " + g.name("") + "\nsteps:\n"
	moveTo := func(step string) string {
		return "      on_turn_complete: [{type: move_to_step, config: {step_id: " + step + ", wait_for_quorum: {role: reviewer, threshold: 'n_approve:1'}}}]\n"
	}
	// The compiled workflow's own limit leaves this much for the prompt.
	prompt, _ := json.Marshal("{{task_prompt}}{{task_prompt}}" + g.text(4<<10))
	file += "  - id: " + g.steps[0] + "\n    name: first\n    prompt: " + string(prompt) + "\n    participants:\n"
	for range limits.MaxParticipants {
		holder := "&holder " + g.name("")
		for _, role := range roles {
			file += "      - {role: " + string(role) + ", user_id: " + holder + " }\n"
			holder = "*holder"
		}
	}
	file += "    events:\n" + moveTo(g.steps[1]) + "      on_enter:\n        - type: auto_start_agent\n"
	for _, role := range roles {
		file += "        - {type: queue_run_for_each_participant, config: {role: " + string(role) + ", reason: " + g.name("") + "}}\n"
	}
	file += "  - id: " + g.steps[1] + "\n    name: second\n    events:\n" + moveTo(g.steps[0])
	for _, step := range g.steps[2:] {
		file += "  - {id: " + step + ", name: other}\n"
	}
	return file
}

// swell gives the task all of its visits, seats, authors, labels, paths and sessions.
func (g *giant) swell() {
	weight := limits.Weight(g.runner)
	fill(g.t, g.Local, g.id, func(h *task.Head) {
		for _, step := range g.steps[2:] {
			h.Visits = append(h.Visits, task.Visit{StepID: step, Count: 1, LastRound: 1})
		}
		for i := range limits.MaxSeatRows {
			seat := policy.Seat{
				ID: g.generatedID(), Role: roles[i/100%4], Holder: policy.Person(g.participants[i%100]), ByAdmin: true,
				StepID: g.steps[g.random.IntN(len(g.steps))], DecisionRequired: roles[i/100%4].Decides(), Provenance: policy.Manual,
			}
			if i < limits.MaxParticipants {
				seat.StepID = g.steps[0] // That puts them on the first gate's panel.
			}
			h.Rows = append(h.Rows, seat)
		}
		h.Authors = slices.Concat(h.Authors, numbered(limits.MaxAuthors/weight, g.agent), numbered(limits.MaxAuthors/weight, g.person))
		h.LabelsEver = numbered(limits.MaxLabels, func(string) string { return g.letters(limits.MaxAllLabelBytes / limits.MaxLabels / 4) })
		h.Submission.EarlierRevisions = numbered(100, func(string) uint32 { return g.random.Uint32() })
		shown := func() string { return g.letters(task.KeptPathBytes / limits.MaxRequirements / 3 / 4) }
		h.Work.Paths = []task.GatePaths{{StepID: g.steps[2], Matches: numbered(limits.MaxRequirements, func(string) policy.PathMatch {
			return policy.PathMatch{Index: g.random.IntN(limits.MaxRequirements), Path: shown(), Pattern: shown(), OtherPath: shown()}
		})}}
		for _, agent := range numbered(limits.MaxSessions/weight, g.name) {
			at := h.UpdatedAt - task.Instant(g.random.Uint32())
			h.Sessions = append(h.Sessions, task.Session{
				ID: g.generatedID(), Holder: policy.Agent(agent), State: task.SessionWaiting, StartedAt: at, UpdatedAt: at + 1,
				Readers: numbered(8, func(string) string { return g.generatedID() }),
			})
		}
	})
}

// passGate has a participant approve at the greatest length, as the round's last decider.
func (g *giant) passGate() {
	g.t.Helper()
	recorded := record(g.t, g.Server, g.participants[0], g.id, task.Approve(g.text(limits.MaxTextBytes), task.Judged{}))
	require.True(g.t, recorded.TransitionApplied)
}

// crowd adds all of a round's deciders but one, each in half of the groups, and those who decided at earlier gates.
func (g *giant) crowd() {
	fill(g.t, g.Local, g.id, func(h *task.Head) {
		h.Ballots = numbered(limits.MaxDeciders-1, func(string) task.Ballot {
			verdict := policy.Verdict{ID: g.generatedID(), SeatID: "user", Decider: policy.Person(g.name("")), Role: policy.Approver, Stance: policy.Approve}
			verdict.Groups = slices.DeleteFunc(slices.Clone(g.groups), func(string) bool { return g.random.IntN(2) == 0 })
			verdict.RoundAge = time.Duration(g.random.Uint32())
			return task.Ballot{Verdict: verdict, Version: h.Version}
		})
		const kept = task.KeptNameBytes / limits.MaxIDChars / 4
		h.Review.ApprovedBy, h.Review.RejectedBy = numbered(kept, g.person), numbered(kept, g.person)
	})
}

// Every adapter refuses what DynamoDB would: an item over 400 KB, or a commit over 100 items or 4 MB.
func TestAtEveryLimitAtOnceAVerdictAndItsMoveStillFitDynamoDB(t *testing.T) {
	t.Parallel()
	g := newGiant(t, func(g *giant, n int) string { return g.letters(n / 4) })
	g.swell()

	g.crowd()
	g.passGate() // Its move queues 801 runs, and opens 201 more sessions.
	g.Deliver()
	require.Len(t, g.Person(g.participants[99]).Inbox(), len(roles))
	g.crowd()
	t.Log("the head has", g.headBytes(g.id), "bytes")
	g.passGate() // Its move cancels them all.
	g.Deliver()
	assert.Empty(t, g.Person(g.participants[99]).Inbox())
}

// JSON spells a control character in six bytes, and a quote doubles each time that it is escaped.
func TestAtEveryLimitAtOnceNoReplyPassesLambdasLimit(t *testing.T) {
	t.Parallel()
	g := newGiant(t, func(_ *giant, n int) string { return strings.Repeat("\x01", n) })
	for _, name := range numbered(limits.MaxDeciders-1, g.name) {
		record(t, g.Server, name, g.id, task.Decide(policy.Rejected, strings.Repeat("\"\n", 1000), task.Judged{}))
	}
	g.swell()
	g.passGate()

	claim := g.Worker(g.runner).Send(http.MethodPost, "/runs/claim", object{"task_id": g.id})
	assertFitsLambda(t, "the claim", claim)
	var turn api.Turn
	require.NoError(t, json.Unmarshal([]byte(claim.Body), &turn))
	require.Len(t, turn.Feedback, limits.MaxDeciders-1)
	assert.Contains(t, turn.Feedback[0].Comment, "[Shortened.")
	require.Len(t, turn.Task.Seats, 2*len(roles)*limits.MaxParticipants)

	told := callMCP(t, g.As(turn.Token), strings.NewReader(toolCall(harness.ContextTool, nil)))
	assertFitsLambda(t, harness.ContextTool, told)
	assert.True(t, strings.Contains(told.Body, turn.Feedback[0].ID), "%.300s", told.Body)

	// A list's page is fullest when the giant comes last, after all that fits before it.
	for range 11 {
		g.Create(func(task *api.NewTask) {
			task.Description, task.Handoff.Summary = strings.Repeat(`"`, limits.MaxTextBytes/2), strings.Repeat(`"`, limits.MaxTextBytes/2)
		})
	}
	g.Deliver()
	assertFitsLambda(t, "the tasks", g.Send(http.MethodGet, "/tasks?limit=500", nil))
	for _, part := range []string{"", "/decisions?limit=500", "/activity?limit=500", "/runs?limit=500", "/sessions?limit=500"} {
		assertFitsLambda(t, "the task"+part, g.Send(http.MethodGet, "/tasks/"+url.PathEscape(g.id)+part, nil))
	}
}

// assertFitsLambda measures a reply as a function returns it to API Gateway: as a string inside more JSON.
func assertFitsLambda(t *testing.T, what string, answer harness.Response) {
	t.Helper()
	require.Equal(t, http.StatusOK, answer.Status, "%s: %.300s", what, answer.Body)
	var payload bytes.Buffer
	encoder := json.NewEncoder(&payload)
	encoder.SetEscapeHTML(false) // As the Lambda runtime has it.
	require.NoError(t, encoder.Encode(events.APIGatewayProxyResponse{StatusCode: answer.Status, MultiValueHeaders: answer.Header, Body: answer.Body}))
	t.Logf("%s: %d bytes", what, payload.Len())
	assert.LessOrEqual(t, payload.Len(), 6<<20, what)
}

// Each of the most requirements that a workflow may have is met by the same crowd, and keeps paths of its own.
func TestAGateAtEveryLimitKeepsItsTaskAndItsRepliesSmall(t *testing.T) {
	t.Parallel()
	g := &giant{Local: harness.NewLocal(t, testenv.SQLite(t)), t: t, random: rand.New(rand.NewPCG(1, 1))}
	crowd := numbered(limits.MaxDeciders, g.name)
	g.Group("crowd", crowd...)
	var paths []string
	requirements := numbered(limits.MaxRequirements, func(name string) object {
		paths = append(paths, name+"/"+g.letters(250))
		return object{"name": name, "groups": []string{"crowd"}, "count": len(crowd), "when": object{"paths": []string{name + "/**"}}}
	})
	file := object{"id": "w", "steps": []object{{"id": "work"}, {"id": "review", "gate": object{"require": requirements, "pass_if_none_apply": true}}, {"id": "done"}}}
	id := g.Create(harness.On(g.Push(string(harness.Must(json.Marshal(file))(t)))), harness.At("review"), harness.Revision("A", paths...)).ID
	fill(t, g.Local, id, func(h *task.Head) {
		for _, name := range crowd[1:] {
			verdict := policy.Verdict{ID: g.generatedID(), Decider: policy.Person(name), Role: policy.Approver, Stance: policy.Approve, Groups: []string{"crowd"}}
			h.Ballots = append(h.Ballots, task.Ballot{Verdict: verdict, Version: h.Version})
		}
	})

	assertFitsLambda(t, "the task", g.Send(http.MethodGet, "/tasks/"+id, nil))
	shown := g.Snapshot(id).Requirements
	assert.Len(t, shown[0].ApprovedBy, len(crowd)-1)
	assert.Regexp(t, `^n199/.*… matches n199/\*\*; there are too many names`, shown[199].Why)

	for _, name := range crowd {
		g.Person(name)
	}
	record(t, g.Server, crowd[0], id, task.Approve("", task.Judged{}))
	assert.Contains(t, g.Task(id).Release.ApprovedBy, crowd[0])
	assert.Less(t, g.headBytes(id), 40<<10)
}

func (g *giant) headBytes(taskID string) int {
	return harness.Must(g.Store.Table.Get(g.t.Context(), table.Key{Partition: "task#" + taskID, Sort: "head"}))(g.t).Size()
}
