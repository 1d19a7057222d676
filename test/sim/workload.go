package sim

import (
	"slices"
	"strconv"
	"time"

	"quorate/internal/api"
	"quorate/internal/engine"
	"quorate/internal/identity"
	"quorate/internal/policy"
	"quorate/internal/task"
	"quorate/test/sim/audit"
)

// Names are few, so that operations collide. An agent and a person share one.
var (
	agentIDs  = []string{"ada", "bob", "cy", "di"}
	personIDs = []string{"pat", "di", "uma", "vic"}
	// The other people have user keys.
	adminIDs = personIDs[:2]
	admin    = policy.Person("pat")
)

// operation is something that a client does, and how often, against the others.
type operation struct {
	weight int
	do     func(*client)
}

var operations = []operation{
	{28, (*client).voteWithKey}, {5, (*client).voteInSession}, {8, (*client).voteInRun},
	{10, (*client).claimRun}, {8, (*client).takeTurn}, {4, (*client).heartbeat}, {6, (*client).endTurn}, {3, (*client).handOff}, {1, (*client).giveBack},
	{3, (*client).wake}, {1, (*client).wakeFailed}, {2, (*client).readInbox},
	{7, (*client).claimSeat}, {6, (*client).removeSeat}, {4, (*client).reassign},
	{4, (*client).openSession}, {4, (*client).setSessionState}, {2, (*client).readContext},
	{3, (*client).edit}, {2, (*client).submit}, {1, (*client).cancel}, {4, (*client).move}, {1, (*client).reevaluate},
	{1, (*client).deleteTask}, {1, (*client).readTask}, {1, (*client).readTrail},
	{1, (*client).pushWorkflow}, {2, (*client).migrate}, {2, (*client).lockOut}, {3, (*client).restore}, {2, (*client).changeGroup},
}

// midRound has the operations that can do most harm once a round has a verdict.
var midRound = []func(*client){
	(*client).voteWithKey, (*client).voteWithKey, (*client).voteWithKey, (*client).removeSeat, (*client).removeSeat, (*client).claimSeat,
	(*client).reassign, (*client).wake, (*client).edit, (*client).migrate, (*client).lockOut, (*client).changeGroup,
}

// workload is what the clients share: the work left, and the credentials that they have been given.
type workload struct {
	remaining, requests int
	// menu holds each operation as often as its weight in this run.
	menu      []func(*client)
	taskIDs   []string
	workflows []string
	lastVoter policy.Participant

	keys map[policy.Participant]api.IssuedKey
	// lockedOut may have lost their access, whatever the answer to that request was.
	lockedOut     []policy.Participant
	sessionTokens []token
	runTokens     []token
}

type token struct {
	taskID       string
	secret       string
	leaseSeconds int
}

// client makes one request after another.
type client struct {
	*workload
	*process
	// taskID is the task of the operation at hand, and head what the client knew of it when it chose what to do.
	taskID string
	head   *task.Head
}

func newWorkload(w *world) (*workload, error) {
	load := &workload{keys: map[policy.Participant]api.IssuedKey{}}
	for _, op := range operations {
		for range op.weight * pick(w.dice, 0, 1, 1, 1, 2, 4) {
			load.menu = append(load.menu, op.do)
		}
	}
	for n := range pick(w.dice, 1, 2, 4, 6) {
		load.taskIDs = append(load.taskIDs, "t"+strconv.Itoa(n))
	}
	load.workflows = pick(w.dice, workflowIDs, workflowIDs[1:2], workflowIDs[2:3], workflowIDs[3:])
	return load, load.newClient(w, "setup").setUp()
}

func (l *workload) newClient(w *world, name string) *client {
	return &client{workload: l, process: w.newProcess(name)}
}

func (c *client) setUp() (err error) {
	c.serve(&audit.Request{}, func() {
		c.keys[admin], err = c.Directory.CreateKey(background, identity.Operator(), api.NewKey{Role: api.AdminRole, Subject: admin.ID})
	})
	for _, id := range personIDs[1:] {
		c.register(policy.Person(id))
	}
	for _, id := range agentIDs {
		c.register(policy.Agent(id))
	}
	for _, id := range groupIDs {
		c.putGroup(id)
	}
	for _, id := range workflowIDs[1:] {
		c.push(id)
	}
	return err
}

// run returns when clients have made a number of requests.
func (l *workload) run(w *world, requests int) {
	l.remaining = requests
	working := 2 + w.IntN(6)
	pause := pick(w.dice, 5*time.Millisecond, 50*time.Millisecond, 300*time.Millisecond)
	for n := range working {
		c := l.newClient(w, "client"+strconv.Itoa(n))
		w.spawn(func() {
			for l.remaining > 0 && w.sleep(w.upTo(pause)) {
				c.act()
			}
			working--
		})
	}
	for working > 0 {
		if !w.sleep(pollEvery) {
			return
		}
	}
}

func (c *client) act() {
	c.taskID = pick(c.dice, c.taskIDs...)
	switch c.head = c.auditor.Head(c.taskID); {
	case c.head == nil:
		c.createTask()
	case c.head.End.Outcome != "" && c.chance(0.5):
		pick(c.dice, (*client).move, (*client).submit, (*client).deleteTask)(c)
	case slices.ContainsFunc(c.head.Ballots, func(b task.Ballot) bool { return b.Stands() }) && c.chance(0.4):
		pick(c.dice, midRound...)(c)
	default:
		pick(c.dice, c.menu...)(c)
	}
}

// call makes one request as a transport would, and reports whether the client was told that it succeeded.
func (c *client) call(request *audit.Request, credential string, work func(*engine.Caller) error) bool {
	c.remaining--
	c.trace.count("operation")
	c.requests++
	request.Number, request.Credential = c.requests, credential
	c.trace.note(c.name, "#%d asks: %s %s %s", request.Number, request.Kind, request.TaskID, describe(request.Body))
	var err error
	answered := c.serve(request, func() {
		var caller *engine.Caller
		if caller, err = c.Engine.Authenticate(background, credential); err == nil {
			request.Caller = caller.Caller
			c.auditor.Authenticated(request)
			err = work(caller)
		}
	})
	if !answered {
		return false
	}
	c.trace.note(c.name, "#%d is answered: %v", request.Number, err)
	c.auditor.Answered(request, err)
	if err == nil {
		c.trace.count(string(request.Kind))
	}
	return err == nil
}

// askAs is call, with a person's key, about the task at hand.
func (c *client) askAs(who policy.Participant, kind audit.Kind, body any, work func(*engine.Caller) error) {
	c.call(&audit.Request{Kind: kind, TaskID: c.taskID, Body: body}, c.keys[who].Secret, work)
}

func (c *client) administer(kind audit.Kind, work func(*engine.Caller) error) {
	c.askAs(admin, kind, nil, work)
}

// recent favours the newest tokens, which are likeliest to be live, and now and then digs up an old one.
func (c *client) recent(tokens []token) token {
	return pick(c.dice, tokens[max(0, len(tokens)-pick(c.dice, 1, 3, 10)):]...)
}
