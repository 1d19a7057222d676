package main

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"

	"quorate/internal/api"
	"quorate/internal/cli/client"
	restapi "quorate/internal/transport/rest"
	"quorate/test/testenv/oidctest"
)

// timeRoutes times every route and tool, small and large, alone and in a crowd.
func timeRoutes(l *lab) {
	small, large := l.stages()
	// No later section uses them.
	defer small.stop()
	defer large.stop()
	smallOps, largeOps := small.operations(), large.operations()
	l.unmeasured = slices.Concat(l.unmeasured, unmeasuredRoutes(smallOps), unmeasuredTools(smallOps, small.agent("author"), small.turnOf(small.agent("author"), small.atWork().id).voter, small.tasks[0].voter))

	printHeader("Median", "Small, 1 client", "32 clients", "Large, 1 client", "32 clients")
	for i, named := range smallOps {
		cells := []string{named.name}
		for _, run := range []struct {
			stage stage
			op    operation
		}{{small, named.op}, {large, largeOps[i].op}} {
			run.stage.settle()
			cells = append(cells, ms(burst(1, 40, run.op).median()), ms(burst(crowd, 3*crowd, run.op).median()))
		}
		printRow(cells...)
	}
}

type namedOperation struct {
	name string
	op   operation
}

// unmeasuredRoutes keeps a new route from being left out unnoticed.
func unmeasuredRoutes(operations []namedOperation) (routes []string) {
	var document struct {
		Paths map[string]map[string]struct{ OperationID string }
	}
	check(json.Unmarshal(must(restapi.OpenAPI()), &document))
	measured := map[string]bool{}
	for _, named := range operations {
		measured[named.name] = true
	}
	for path, methods := range document.Paths {
		for method, operation := range methods {
			if !measured[operation.OperationID] {
				routes = append(routes, method+" "+path)
			}
		}
	}
	return routes
}

// unmeasuredTools does the same for the tools that some callers are offered.
func unmeasuredTools(operations []namedOperation, callers ...client.Client) (tools []string) {
	for _, caller := range callers {
		var answer struct {
			Result struct{ Tools []struct{ Name string } }
		}
		listing := request{caller, http.MethodPost, "/mcp", []byte(`{"jsonrpc":"2.0","id":1,"method":"tools/list"}`)}
		response := listing.do()
		check(errors.Join(json.NewDecoder(response.Body).Decode(&answer), response.Body.Close()))
		if len(answer.Result.Tools) == 0 {
			panic("a caller was offered no tool")
		}
		for _, tool := range answer.Result.Tools {
			if !slices.ContainsFunc(operations, func(named namedOperation) bool { return named.name == "MCP "+tool.Name }) {
				tools = append(tools, tool.Name)
			}
		}
	}
	return tools
}

// onTask makes requests to a route below a task, such as "GET /quorum".
func onTask(c client.Client, route, body string) func(subject) request {
	method, path, _ := strings.Cut(route, " ")
	return func(s subject) request { return rest(c, method+" /tasks/"+s.id+path, body) }
}

// afresh builds each request anew, untimed.
func afresh(build func() request) operation { return func(int) func() { return build().send } }

func (s stage) operations() []namedOperation {
	on := func(route, body string) operation { return s.tasks.each(onTask(s.admin, route, body)) }
	plain := func(route string) operation { return rest(s.admin, route, "").always }
	root := func(path string) operation {
		return request{Client: s.admin, method: http.MethodGet, path: path}.always
	}
	onFresh := func(route, body string) operation {
		return afresh(func() request { return onTask(s.admin, route, body)(s.fresh()) })
	}
	firstReviewer := s.agent(reviewer(0))
	inTurn := func(route string) operation {
		return afresh(func() request {
			turn := s.turnOf(firstReviewer, s.fresh().id)
			return onTask(turn.voter, route, "")(turn)
		})
	}
	runner, handoff := s.agent("author"), `{"summary":"`+reason()+`"}`
	lasting := s.newGroup()
	must(s.admin.PushWorkflows(s.ctx, []byte("{id: ask, agents_may_request: true, steps: [{id: asked, gate: {reject: refused, require: [{name: Admin, people: [admin]}]}}, {id: done}, {id: refused}]}"), false, false))
	asked := must(runner.CreateTask(s.ctx, api.NewTask{Title: "May I?", WorkflowID: new("ask")})).ID
	visitor := s.admin.As("")
	signIn := func(account oidctest.Account) request {
		return rest(visitor, "POST /sign-in/finish", string(must(json.Marshal(s.lab.provider().Prove(asTest{lab: s.lab}, visitor, account)))))
	}
	newAccount := func() oidctest.Account { return oidctest.User(rand.Text(), rand.Text(), "staff") }
	accounts := make([]oidctest.Account, crowd)
	repeat(crowd, func(n int) { accounts[n] = newAccount(); signIn(accounts[n]).send() })
	var turn atomic.Int64
	alternate := func(a, b string) string { return []string{a, b}[turn.Add(1)%2] }
	first := `{"agent_profile_id":"` + reviewer(0) + `"}`

	return []namedOperation{
		{"getQuorum", s.tasks.each(snapshot)},
		{"getTask", on("GET ", "")},
		{"listDecisions", on("GET /decisions?include=superseded", "")},
		{"getLastJudged", on("GET /last-judged", "")},
		{"listActivity", on("GET /activity", "")},
		{"listSessions", on("GET /sessions", "")},
		{"getMoves", on("GET /moves", "")},
		{"listRuns", on("GET /runs", "")},
		{"listTasks", plain("GET /tasks?workflow_id=office-default")},
		{"listInbox", rest(s.agent("busy"), "GET /runs", "").always},
		{"MCP get_task_context", s.tasks.each(toolContext)},
		{"MCP record_step_decision_kandev", s.tasks.each(toolVerdict)},
		{"approve", s.tasks.each(verdict)},
		{"decide", on("POST /decisions", `{"decision":"abstain","comment":"`+reason()+`"}`)},
		{"requestChanges", onFresh("POST /request-changes", `{"comment":"`+reason()+`"}`)},
		{"createTask", rest(s.admin, "POST /tasks", string(must(json.Marshal(newTask(unanimous, s.seats))))).always},
		{"editTask", afresh(func() request { return onTask(s.admin, "PATCH ", `{"title":"Renamed"}`)(s.atWork()) })},
		{"submit", onFresh("POST /submit", `{"handoff":`+handoff+`}`)},
		{"cancel", onFresh("POST /cancel", `{"reason":"Measuring"}`)},
		{"awaitTaskChange", on("GET /changes", "")},
		{"awaitChange", plain("GET /changes")},
		{"moveTask", onFresh("POST /move", `{"step_id":"done","reason":"Measuring"}`)},
		{"reevaluate", on("POST /reevaluate", "")},
		{"reassign", func(client int) func() {
			return on("POST /reassign", `{"agent_profile_id":"`+alternate("author", "spare")+`"}`)(client)
		}},
		{"claimSeat", claimSeat(s.site, s.tasks)},
		{"removeSeat", onFresh("DELETE /seats/reviewer/"+reviewer(0), "")},
		{"deleteTask", onFresh("DELETE ", "")},
		{"openSession", onFresh("POST /sessions", `{"agent_profile_id":"spare"}`)},
		{"setSessionState", func(client int) func() {
			task := s.tasks[client%len(s.tasks)]
			session := must(s.admin.OpenSession(s.ctx, task.id, api.NewSession{AgentID: reviewer(0)})).Session
			return onTask(s.admin, "PATCH /sessions/"+session.ID, `{"state":"`+alternate("RUNNING", "WAITING_FOR_INPUT")+`"}`)(task).send
		}},
		{"wake", func(client int) func() {
			verdict(s.tasks[client%len(s.tasks)]).send()
			return on("POST /runs", first)(client)
		}},
		{"claimRun", claimFromInbox(s.site)},
		{"heartbeat", inTurn("POST /turn/heartbeat")},
		{"completeTurn", inTurn("POST /turn/complete")},
		{"awaitTurnEnd", inTurn("GET /turn")},
		{"giveBack", inTurn("POST /turn/give-back")},
		{"handOff", afresh(func() request {
			turn := s.turnOf(runner, s.atWork().id)
			return onTask(turn.voter, "POST /turn/handoff", handoff)(turn)
		})},
		{"MCP hand_off", afresh(func() request { return tool(s.turnOf(runner, s.atWork().id).voter, api.HandOffTool, handoff) })},
		{"wakeFailedRuns", plain("POST /agents/busy/wake")},
		{"getApproval", rest(runner, "GET /tasks/"+asked+"/approval", "").always},
		{"MCP request_approval", tool(runner, api.RequestTool, `{"workflow_id":"ask","title":"May I?"}`).always},
		{"MCP get_approval", tool(runner, api.ApprovalTool, `{"task_id":"`+asked+`","wait_seconds":0}`).always},
		{"pushWorkflows", afresh(func() request {
			return rest(s.admin, "POST /workflows", strings.NewReplacer("Unanimous", rand.Text(), "Ping pong", rand.Text()).Replace(string(workflows)))
		})},
		{"listWorkflows", plain("GET /workflows")},
		{"getWorkflow", plain("GET /workflows/office-default")},
		{"getWorkflowSource", plain("GET /workflows/unanimous/source")},
		{"migrate", plain("POST /workflows/office-default/migrate?limit=100")},
		{"addAgent", afresh(func() request { return rest(s.admin, "POST /agents", `{"id":"`+rand.Text()+`"}`) })},
		{"listAgents", plain("GET /agents")},
		{"putPerson", afresh(func() request { return rest(s.admin, "PUT /people/"+rand.Text(), `{"name":"Someone"}`) })},
		{"listPeople", plain("GET /people")},
		{"putGroup", afresh(func() request {
			return rest(s.admin, "PUT /groups/"+lasting, string(must(json.Marshal(api.GroupEdit{Members: s.members[turn.Add(1)%2:]}))))
		})},
		{"getGroup", plain("GET /groups/" + lasting)},
		{"listGroups", plain("GET /groups")},
		{"deleteGroup", afresh(func() request { return rest(s.admin, "DELETE /groups/"+s.newGroup(), "") })},
		{"createKey", afresh(func() request { return rest(s.admin, "POST /keys", `{"role":"viewer","subject":"`+rand.Text()+`"}`) })},
		{"listKeys", plain("GET /keys")},
		{"revokeKey", afresh(func() request { return rest(s.admin, "DELETE /keys/"+s.newKey(), "") })},
		{"listReceivers", rest(s.notifier, "GET /receivers", "").always},
		{"testReceiver", rest(s.notifier, "POST /receivers/webhook/test", "").always},
		{"retryReceiver", rest(s.notifier, "POST /receivers/webhook/retry", "").always},
		{"getSignIn", plain("GET /sign-in")},
		{"startSignIn", rest(visitor, "POST /sign-in/start", "{}").always},
		{"finishSignIn", func(client int) func() { return signIn(accounts[client]).send }},
		{"finishSignIn, the first time", afresh(func() request { return signIn(newAccount()) })},
		{"signOut", func(client int) func() {
			key := must(s.lab.provider().SignIn(asTest{lab: s.lab}, visitor, accounts[client]))
			return rest(visitor.As(key.Secret), "POST /sign-out", "").send
		}},
		{"createLink", plain("POST /links")},
		{"listAudit", plain("GET /audit")},
		{"getReport", plain("GET /reports")},
		{"getMe", plain("GET /me")},
		{"getVars", root("/debug/vars")},
		{"/metrics", root("/metrics")},
		{"/healthz", root("/healthz")},
		{"/openapi.json", root("/openapi.json")},
		{"/", root("/")},
		// This comes last, since each deletion leaves the stream to look through every open task.
		{"deleteAgent", afresh(func() request { return rest(s.admin, "DELETE /agents/"+s.newAgent(), "") })},
	}
}
