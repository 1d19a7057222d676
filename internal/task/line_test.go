package task_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/cockroachdb/datadriven"
	"github.com/stretchr/testify/require"

	"quorate/internal/policy"
	"quorate/internal/task"
)

// line is one line of a script. Reading a word or an option uses it up, so that a misspelt one is noticed.
type line struct {
	t          *testing.T
	pos, input string
	who        policy.Participant
	tokenName  string
	words      []string
	options    map[string][]string
}

func newLine(t *testing.T, pos string, args []datadriven.CmdArg, input string) *line {
	l := &line{t: t, pos: pos, input: input, options: map[string][]string{}}
	for _, arg := range args {
		if arg.Vals == nil {
			l.words = append(l.words, arg.Key)
		} else {
			l.options[arg.Key] = arg.Vals
		}
	}
	return l
}

func (l *line) requireAllRead() {
	require.Empty(l.t, l.words, "%s: unknown words", l.pos)
	require.Empty(l.t, l.options, "%s: unknown options", l.pos)
}

func (l *line) word() (word string) {
	require.NotEmpty(l.t, l.words, "%s: a word is missing", l.pos)
	word, l.words = l.words[0], l.words[1:]
	return word
}

func (l *line) rest() (words []string) {
	words, l.words = l.words, nil
	return expand(words)
}

func (l *line) flag(name string) bool {
	found := slices.Contains(l.words, name)
	l.words = slices.DeleteFunc(l.words, func(word string) bool { return word == name })
	return found
}

func (l *line) list(name string) []string {
	defer delete(l.options, name)
	return expand(l.options[name])
}

func (l *line) text(name string) string { return strings.Join(l.list(name), ", ") }

func (l *line) optionalText(name string) *string {
	if l.options[name] == nil {
		return nil
	}
	return new(l.text(name))
}

func (l *line) number(name string) (n int) {
	if text := l.text(name); text != "" {
		var err error
		n, err = strconv.Atoi(text)
		require.NoError(l.t, err, l.pos)
	}
	return n
}

func (l *line) handoff() task.Handoff {
	return task.Handoff{Revision: l.text("revision"), Summary: l.text("summary"), Paths: l.list("paths")}
}

func (l *line) judged() task.Judged {
	return task.Judged{Round: l.number("round"), Revision: l.text("revision")}
}

func (l *line) members(option string, role policy.Role) (members []policy.Member) {
	for _, name := range l.list(option) {
		members = append(members, policy.Member{Participant: participant(name), Role: role})
	}
	return members
}

// expand turns "bot*3" into bot1, bot2 and bot3.
func expand(names []string) (all []string) {
	for _, name := range names {
		stem, times, _ := strings.Cut(name, "*")
		count, err := strconv.Atoi(times)
		if err != nil {
			all = append(all, name)
		}
		for i := range count {
			all = append(all, fmt.Sprint(stem, i+1))
		}
	}
	return all
}

// participant reads "ada" as an agent, and "@maya" as a person.
func participant(name string) policy.Participant {
	id, person := strings.CutPrefix(name, "@")
	return policy.Participant{ID: id, Person: person}
}

func spell(p policy.Participant) string {
	if p.Person {
		return "@" + p.ID
	}
	return p.ID
}
