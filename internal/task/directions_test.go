package task_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/stretchr/testify/require"

	"quorate/internal/policy"
	"quorate/internal/task"
	"quorate/internal/workflow"
	"quorate/internal/workflow/file"
)

// directions are the lines that have no subject. They change the world around the tasks, or look at one.
var directions = map[string]func(*script, *line){
	"workflow": (*script).chooseWorkflow,
	"revise": func(s *script, l *line) {
		from, to := l.text("from"), l.text("to")
		require.Contains(s.t, s.source, from, l.pos)
		s.push(strings.ReplaceAll(s.source, from, to), l.flag("force"))
	},

	"castable": func(s *script, l *line) {
		role := policy.Role(l.text("as"))
		s.changeStandings(l, func(agent policy.Participant, standing *task.Standing) {
			if standing.CastAs = append(standing.CastAs, role); !slices.Contains(s.castable, agent) {
				s.castable = append(s.castable, agent)
			}
		})
	},
	"unknown": func(s *script, l *line) {
		s.changeStandings(l, func(_ policy.Participant, standing *task.Standing) { *standing = task.Standing{Presence: task.Unknown} })
	},
	"delete": func(s *script, l *line) {
		s.changeStandings(l, func(_ policy.Participant, standing *task.Standing) { *standing = task.Standing{Presence: task.Deleted} })
	},
	"disable": func(s *script, l *line) {
		s.changeStandings(l, func(_ policy.Participant, standing *task.Standing) {
			*standing = task.Standing{Presence: task.Disabled, Since: s.now}
		})
	},
	"register": func(s *script, l *line) {
		s.changeStandings(l, func(_ policy.Participant, standing *task.Standing) {
			if standing.Presence == task.Deleted {
				standing.Since = s.now
			}
			standing.Presence = task.Present
		})
	},
	"group": func(s *script, l *line) {
		id, unnoticed := l.word(), l.flag("unnoticed")
		s.groups[id], s.acted = nil, s.acted || !unnoticed && s.tasks[s.current] != nil
		for _, name := range l.rest() {
			s.groups[id] = append(s.groups[id], participant(name).ID)
		}
		if !unnoticed {
			s.recheck(task.List{Kind: task.WithGroup, Owner: id})
		}
	},

	"wait": func(s *script, l *line) {
		d, err := time.ParseDuration(l.word())
		require.NoError(s.t, err, l.pos)
		s.acted = true
		s.passTime(d)
	},
	"task": func(s *script, l *line) {
		s.current, s.acted = l.word(), true
		require.Contains(s.t, s.tasks, s.current, l.pos)
	},
	"show": func(s *script, l *line) {
		for _, name := range l.rest() {
			require.Contains(s.t, views, name, l.pos)
			s.say("%s: %s", name, listOrNone(views[name](s, s.load(s.current))))
		}
	},
}

// chooseWorkflow also begins a new story, unless the file is a new version of the present workflow.
func (s *script) chooseWorkflow(l *line) {
	former := s.flow
	switch example := l.text("example"); {
	case l.flag("built-in"):
		s.flow = workflow.Default()
	case l.flag("none"):
		s.flow = nil
	case example != "":
		source, err := os.ReadFile(filepath.Join("..", "..", "examples", example+".yaml"))
		require.NoError(s.t, err)
		s.push(string(source), false)
	default:
		s.push(l.input, l.flag("force"))
		if l.flag("moves-reversed") {
			s.reverseMoves()
		}
	}
	if former == nil || s.flow == nil || former.ID != s.flow.ID {
		clear(s.tasks)
	}
}

func (s *script) push(source string, force bool) {
	parsed, err := file.Parse([]byte(source), force)
	require.NoError(s.t, err, source)
	s.flow, s.source = parsed.Workflows[0], source
	s.versions[s.flow.ID] = append(s.versions[s.flow.ID], s.flow)
	s.flow.Version = len(s.versions[s.flow.ID])
}

// reverseMoves stands for a stored workflow whose order of moves the loader would now refuse.
func (s *script) reverseMoves() {
	for _, step := range s.flow.Steps {
		slices.Reverse(step.Moves)
	}
	s.flow = &workflow.Workflow{ID: s.flow.ID, Version: s.flow.Version, StartStepID: s.flow.StartStepID, Steps: s.flow.Steps}
	s.versions[s.flow.ID][s.flow.Version-1] = s.flow
}

// changeStandings changes the directory, and tells the tasks, unless the line says that they are yet to hear of it.
func (s *script) changeStandings(l *line, change func(policy.Participant, *task.Standing)) {
	unnoticed := l.flag("unnoticed")
	for _, name := range l.rest() {
		s.now = s.now.Add(time.Millisecond)
		p := participant(name)
		standing := s.standings[p]
		change(p, &standing)
		if s.standings[p] = standing; unnoticed {
			continue
		}
		s.acted = s.acted || s.tasks[s.current] != nil
		s.recheck(task.With(p))
		for id, members := range s.groups {
			if p.Person && slices.Contains(members, p.ID) {
				s.recheck(task.List{Kind: task.WithGroup, Owner: id})
			}
		}
	}
}
