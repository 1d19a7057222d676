package harness

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/cli/client"
	"quorate/internal/policy"
	"quorate/test/testenv"
)

// DeploymentVariable names one of Deployments, for stories to run on in place of the local stack.
const DeploymentVariable = "QUORATE_TEST_DEPLOYMENT"

// Deployments are other ways to run the service, which a build-tagged file adds in its init.
// Each starts an empty service with its stream running, and returns a client with a key of the subject "admin".
var Deployments = map[string]func(t *testing.T) client.Client{}

// World is an empty service, seen from outside. It acts as the admin.
type World struct{ Actor }

// NewWorld makes a World of a running service.
func NewWorld(tb testing.TB, admin client.Client) *World { return &World{Actor{tb, admin}} }

// Each runs a story once for each deployment, as parallel subtests.
func Each(t *testing.T, story func(t *testing.T, w *World)) {
	t.Helper()
	if name := os.Getenv(DeploymentVariable); name != "" {
		require.Contains(t, Deployments, name, "%s names no deployment", DeploymentVariable)
		t.Run(name, func(t *testing.T) { story(t, NewWorld(t, Deployments[name](t))) })
		return
	}
	testenv.EachStore(t, func(t *testing.T, store testenv.Store) {
		t.Parallel()
		story(t, NewWorld(t, Start(t, store).Admin))
	})
}

// Agents registers agents that are never cast.
func (w *World) Agents(ids ...string) {
	w.tb.Helper()
	for _, id := range ids {
		w.Agent(id)
	}
}

// Agent registers an agent that may be cast in the roles.
func (w *World) Agent(id string, castAs ...policy.Role) {
	w.tb.Helper()
	_, err := w.API.AddAgent(w.tb.Context(), api.NewAgent{ID: id, CastAs: castAs})
	require.NoError(w.tb, err)
}

// Key returns the holder of a new key.
func (w *World) Key(role api.Role, subject string) Actor {
	w.tb.Helper()
	key, err := w.API.CreateKey(w.tb.Context(), api.NewKey{Role: role, Subject: subject})
	require.NoError(w.tb, err)
	return w.As(key.Secret)
}

// Person returns the holder of a new user key.
func (w *World) Person(name string) Actor {
	w.tb.Helper()
	return w.Key(api.UserRole, name)
}

// Worker returns the holder of a new key of a registered agent.
func (w *World) Worker(agentID string) Actor {
	w.tb.Helper()
	return w.Key(api.AgentRole, agentID)
}

// Push stores a workflow file, and returns the id of its first workflow.
func (w *World) Push(file string) string {
	w.tb.Helper()
	return w.push(file, false)
}

// ForcePush is Push for a file with a bad guard.
func (w *World) ForcePush(file string) string {
	w.tb.Helper()
	return w.push(file, true)
}

func (w *World) push(file string, force bool) string {
	w.tb.Helper()
	pushed, err := w.API.PushWorkflows(w.tb.Context(), []byte(file), false, force)
	require.NoError(w.tb, err)
	return pushed.Workflows[0].ID
}

// Await waits for the stream or the sweep to make a condition true. The condition may use any helper.
func (w *World) Await(what string, happened func() bool) {
	w.tb.Helper()
	Await(w.tb, what, happened)
}

// AwaitStep waits for a task to reach a step.
func (w *World) AwaitStep(taskID, step string) {
	w.tb.Helper()
	w.Await("the task is at "+step, func() bool { return w.Task(taskID).StepID == step })
}
