package task_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cockroachdb/datadriven"
	"github.com/fxamacker/cbor/v2"
	"github.com/stretchr/testify/require"

	"quorate/internal/base/refusal"
	"quorate/internal/policy"
	"quorate/internal/task"
	"quorate/internal/workflow"
)

// TestScripts runs the stories under testdata, whose README.md explains their words.
func TestScripts(t *testing.T) {
	datadriven.Walk(t, "testdata", func(t *testing.T, path string) {
		if !strings.HasSuffix(path, ".txt") {
			return
		}
		s := &script{now: task.At(time.Date(2030, 1, 1, 9, 0, 0, 0, time.UTC)), flow: workflow.Default(),
			standings: map[policy.Participant]task.Standing{}, groups: map[string][]string{}, tasks: map[string]*record{},
			versions: map[string][]*workflow.Workflow{workflow.DefaultID: {workflow.Default()}}}
		datadriven.RunTest(t, path, s.runBlock)
	})
}

// script plays the engine's part: it gives commands to task.Apply, commits the changes, and follows them up as the stream does.
type script struct {
	world
	t   *testing.T
	now task.Instant
	// flow is the workflow of new tasks, and source its file.
	flow   *workflow.Workflow
	source string
	// current is the id of the task that the story is about.
	current string

	output []string
	// acted means that the block ends by saying where the task stands.
	acted bool
}

func (s *script) runBlock(t *testing.T, block *datadriven.TestData) string {
	s.t, s.output, s.acted = t, nil, false
	if block.Cmd == "workflow" {
		s.runLine(block.Pos, block.Cmd, block.CmdArgs, block.Input)
		return strings.Join(s.output, "\n")
	}
	s.runLine(block.Pos, block.Cmd, block.CmdArgs, "")
	for text := range strings.Lines(block.Input) {
		first, args, err := datadriven.ParseLine(text)
		require.NoError(t, err, block.Pos)
		if first != "" && !strings.HasPrefix(first, "#") {
			s.runLine(block.Pos, first, args, "")
		}
	}
	if s.acted && s.tasks[s.current] != nil {
		s.say("%s", s.whereItStands(s.load(s.current)))
	}
	return strings.Join(s.output, "\n")
}

func (s *script) runLine(pos, first string, args []datadriven.CmdArg, input string) {
	l := newLine(s.t, pos, args, input)
	var err error
	if direction := directions[first]; direction != nil {
		direction(s, l)
	} else {
		name := l.word()
		require.Contains(s.t, verbs, name, "%s: %s does something unknown", pos, first)
		l.tokenName, s.acted = l.text("with"), true
		for _, subject := range expand([]string{first}) {
			l.who = participant(subject)
			err = errors.Join(err, verbs[name](s, l))
		}
	}
	if refused, ok := errors.AsType[*refusal.Error](err); ok {
		// The rest of a message is the way on.
		cause, _, _ := strings.Cut(refused.Message, ";")
		s.say("refused (%s): %s", refused.Code, cause)
	} else {
		require.NoError(s.t, err, pos)
	}
	l.requireAllRead()
}

func (s *script) say(format string, args ...any) {
	s.output = append(s.output, fmt.Sprintf(format, args...))
}

// actor returns the subject of a line, with the token that it names, else the last that it got, else its key.
func (s *script) actor(l *line) task.Actor {
	actor := task.Actor{Participant: l.who, Admin: l.who == admin.Participant, Token: s.tasks[s.current].tokens[spell(l.who)]}
	if l.tokenName != "" {
		actor.Token = s.tasks[s.current].tokens[l.tokenName]
		require.True(s.t, actor.Token != nil || l.tokenName == "key", "%s: there is no token %s", l.pos, l.tokenName)
	}
	return actor
}

// do gives the current task a command from the subject of a line.
func (s *script) do(l *line, command task.Command) error {
	_, err := s.give(s.current, s.actor(l), command)
	return err
}

func (s *script) give(id string, actor task.Actor, command task.Command) (*task.Change, error) {
	before := s.load(id)
	if err := before.Authorize(actor, s); err != nil && before.Exists() {
		return nil, err
	}
	s.now = s.now.Add(time.Millisecond)
	stored := s.encode(before.Head)
	change, err := task.Apply(before, command, actor, s.now, s)
	require.Equal(s.t, stored, s.encode(before.Head), "%T changed a head that other requests may share", command)
	if err != nil || !change.Changed {
		return change, err
	}
	s.commit(change)
	s.tell(change)
	s.followUp(change.Entry)
	s.requireSettled(id)
	return change, nil
}

func (s *script) encode(head *task.Head) []byte {
	encoded, err := cbor.Marshal(head)
	require.NoError(s.t, err)
	return encoded
}

func (s *script) maintain(id string, command task.Command) {
	_, err := s.give(id, task.Actor{}, command)
	require.NoError(s.t, err)
}

func (s *script) followUp(entry task.Entry) {
	if len(entry.Losses) > 0 {
		s.maintain(entry.TaskID, &task.Terminate{Entry: &entry})
	}
	if entry.Unsettled {
		s.maintain(entry.TaskID, task.Sweep{})
	}
	for _, lane := range entry.Lanes {
		if id := s.firstInQueue(lane); id != "" {
			s.maintain(id, task.Admit{Lane: lane})
		}
	}
}

// requireSettled checks that a commit has left no move for the next command to make by surprise.
func (s *script) requireSettled(id string) {
	t := s.load(id)
	if !t.Exists() {
		return
	}
	again, err := task.Apply(t, task.Migrate{To: t.Workflow}, task.Actor{}, s.now, s)
	require.NoError(s.t, err)
	require.False(s.t, again.NewRound() || again.End != t.End, "a command that does nothing moved the task from %s to %s", t.StepID, again.StepID)
}

// passTime sweeps each task at the moments that its entry in the list of due tasks names, so that a missing entry shows.
func (s *script) passTime(d time.Duration) {
	end := s.now.Add(d)
	for range 1000 {
		next, at := "", end+1
		for _, id := range s.taskIDs() {
			listings := s.load(id).Listings()
			if i := slices.IndexFunc(listings, func(l task.Listing) bool { return l.List.Kind == task.Due }); i >= 0 && listings[i].Rank < at {
				next, at = id, listings[i].Rank
			}
		}
		if s.now = max(s.now, min(at, end)); next == "" {
			return
		}
		s.maintain(next, task.Sweep{})
	}
	require.Fail(s.t, "a task is due again however often it is swept")
}

// recheck visits the tasks on a list, and the open ones that have to do with its participant, as a change to the directory does.
func (s *script) recheck(list task.List) {
	for _, id := range s.taskIDs() {
		if t := s.load(id); t.Concerns(list) || slices.ContainsFunc(t.Listings(), func(l task.Listing) bool { return l.List == list }) {
			s.maintain(id, task.Recheck{})
		}
	}
}
