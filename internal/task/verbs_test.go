package task_test

import (
	"cmp"
	"strings"

	"github.com/stretchr/testify/require"

	"quorate/internal/policy"
	"quorate/internal/task"
)

var admin = task.Actor{Participant: policy.Person("admin"), Admin: true}

// verbs are what the subject of a line can do to the current task.
var verbs = map[string]func(*script, *line) error{
	"creates": (*script).create,
	"edits": func(s *script, l *line) error {
		return s.do(l, task.Edit{Title: l.optionalText("title"), Description: l.optionalText("description")})
	},
	"labels": func(s *script, l *line) error { return s.do(l, task.Edit{Labels: new(l.rest())}) },
	"submits": func(s *script, l *line) error {
		texts := task.NewTexts{Title: l.optionalText("title"), Description: l.optionalText("description")}
		if handoff := l.handoff(); !handoff.IsZero() {
			texts.Handoff = &handoff
		}
		return s.do(l, task.Submit{NewTexts: texts, Labels: l.list("labels")})
	},
	"moves": func(s *script, l *line) error {
		return s.do(l, &task.Move{StepID: l.text("to"), Reason: l.text("reason"), Round: l.number("round")})
	},
	"cancels":     func(s *script, l *line) error { return s.do(l, task.Cancel{Reason: l.text("reason")}) },
	"deletes":     func(s *script, l *line) error { return s.do(l, task.Delete{}) },
	"migrates":    func(s *script, l *line) error { return s.do(l, task.Migrate{To: s.flow}) },
	"reevaluates": func(s *script, l *line) error { return s.do(l, task.Reevaluate{}) },

	"approves": func(s *script, l *line) error { return s.do(l, task.Approve("", l.judged())) },
	"rejects": func(s *script, l *line) error {
		return s.do(l, task.Decide(policy.Rejected, cmp.Or(l.text("reason"), "No."), l.judged()))
	},
	"says": func(s *script, l *line) error { return s.do(l, task.Decide(l.word(), "I read it.", l.judged())) },

	"assigns":   func(s *script, l *line) error { return s.do(l, task.Reassign{AgentID: l.word()}) },
	"unassigns": func(s *script, l *line) error { return s.do(l, task.Reassign{}) },
	"seats": func(s *script, l *line) error {
		seat := task.Seat{Participant: participant(l.word()), Role: policy.Role(l.text("as")), Replaces: participant(l.text("replacing")).ID}
		if l.flag("optional") {
			seat.DecisionRequired = new(false)
		}
		return s.do(l, seat)
	},
	"unseats": func(s *script, l *line) error {
		return s.do(l, task.Unseat{Name: participant(l.word()).ID, Role: policy.Role(l.text("as"))})
	},
	"wakes": func(s *script, l *line) error { return s.do(l, task.Wake{Who: participant(l.word())}) },

	"claims":    (*script).claim,
	"hands-off": func(s *script, l *line) error { return s.do(l, task.HandOff{Handoff: l.handoff()}) },
	"finishes":  func(s *script, l *line) error { return s.endTurn(l, task.EndTurn{Handoff: l.handoff()}) },
	"fails": func(s *script, l *line) error {
		return s.endTurn(l, task.FailTurn{Failure: task.Failure{Cause: task.UnknownCause}})
	},
	"works": (*script).work,

	"gives-back":   func(s *script, l *line) error { return s.endTurn(l, task.GiveBack{}) },
	"wakes-failed": func(s *script, l *line) error { return s.do(l, task.WakeFailed{Agent: participant(l.word())}) },

	"loses":    (*script).lose,
	"connects": (*script).connect,
	"reads": func(s *script, l *line) error {
		return s.do(l, task.ReadWork{WorkVersion: s.load(s.current).Work.Version})
	},
	"sets-session": func(s *script, l *line) error {
		return s.do(l, task.SetSessionState{ID: s.load(s.current).SessionOf(l.who).ID, State: task.SessionState(l.word())})
	},
}

// create begins a new story, unless the task has a name: that one joins those that there are.
func (s *script) create(l *line) error {
	if s.current = l.text("task"); s.current == "" {
		clear(s.tasks)
		s.current = "t"
	}
	command := task.Create{
		Workflow: s.flow, StepID: l.text("at"), Assignee: l.text("runner"), Labels: l.list("labels"),
		Texts:    task.Texts{Title: cmp.Or(l.text("title"), "Add rate limiting"), Description: l.text("description"), Handoff: l.handoff()},
		Nominees: append(l.members("reviewers", policy.Reviewer), l.members("approvers", policy.Approver)...),
	}
	s.tasks[s.current] = newRecord(s.current)
	err := s.do(l, command)
	if err != nil {
		delete(s.tasks, s.current)
	}
	return err
}

func (s *script) claim(l *line) error {
	name := l.text("token")
	change, err := s.give(s.current, task.Actor{Participant: l.who}, task.ClaimRun{LeaseSeconds: 600})
	if err != nil {
		return err
	}
	if run := change.ClaimedRun(); run == nil {
		s.say("%s has no run to claim", l.who.ID)
	} else {
		s.keepToken(l, name, task.Token{SessionID: change.SessionOf(l.who).ID, RunID: run.ID, Attempt: run.Attempt, Round: change.Round})
	}
	return nil
}

func (s *script) work(l *line) error {
	end := task.EndTurn{Handoff: l.handoff()}
	for range max(l.number("times"), 1) {
		if err := s.claim(l); err != nil {
			return err
		}
		if err := s.endTurn(l, end); err != nil {
			return err
		}
	}
	return nil
}

func (s *script) connect(l *line) error {
	name := l.text("token")
	change, err := s.give(s.current, admin, task.OpenSession{Agent: l.who})
	if err == nil {
		s.keepToken(l, name, task.Token{ID: s.NewID(), SessionID: change.SessionOf(l.who).ID, IssuedVersion: change.Version})
	}
	return err
}

// lose gives an agent a session and a passing part in the task, and has an admin take that part away again, in each way that the line names.
func (s *script) lose(l *line) (err error) {
	seat := task.Seat{Participant: l.who, Role: policy.Collaborator}
	successor := policy.Member{Participant: policy.Person("successor"), Role: policy.Collaborator}
	ways := map[string][]task.Command{
		"unseating":   {seat, task.Unseat{Role: seat.Role, Name: seat.ID}},
		"replacing":   {seat, task.Seat{Member: successor, Replaces: seat.ID}, task.Unseat{Role: seat.Role, Name: successor.ID}},
		"reassigning": {task.Reassign{AgentID: seat.ID}, task.Reassign{}},
	}
	for _, way := range l.list("by") {
		require.Contains(s.t, ways, way, l.pos)
		for _, command := range append([]task.Command{task.OpenSession{Agent: l.who}}, ways[way]...) {
			if _, err = s.give(s.current, admin, command); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *script) keepToken(l *line, name string, token task.Token) {
	s.tasks[s.current].tokens[cmp.Or(name, l.who.ID)] = &token
}

// endTurn leaves the agent with its key again.
func (s *script) endTurn(l *line, end task.Command) error {
	require.NotNil(s.t, s.actor(l).Token, "%s: %s has claimed no run:\n%s", l.pos, l.who.ID, strings.Join(s.output, "\n"))
	err := s.do(l, end)
	if err == nil && l.tokenName == "" {
		delete(s.tasks[s.current].tokens, l.who.ID)
	}
	return err
}
