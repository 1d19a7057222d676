package file

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"quorate/internal/base/limits"
	"quorate/internal/workflow"
)

// slot is a step's identity and place, which moves need before the steps themselves are read.
type slot struct {
	id, name string
	position int
	source   *node
}

// outline is a workflow's steps, in order.
type outline []slot

const agentsMayRequest = "agents_may_request"

func (p place) workflow(n *node) *workflow.Workflow {
	w := &workflow.Workflow{}
	if !p.keys(n, workflowKeys) {
		return w
	}
	w.ID, w.Name = p.identity(n)
	w.Prompt = p.prompt(n)
	w.AgentsMayRequest = p.flag(n, agentsMayRequest, false)
	steps := p.outline(n)
	for i := range steps {
		w.Steps = append(w.Steps, p.in("step "+quote(steps[i].id)).step(steps, i))
	}
	w.StartStepID = p.start(steps)
	addWorkSteps(steps, w)
	if w.AgentsMayRequest && !slices.ContainsFunc(w.Steps, func(step workflow.Step) bool { return step.IsGate() }) {
		p.fault(n.get(agentsMayRequest), "%s needs a gate, or nobody would judge a request; add one", agentsMayRequest)
	}
	p.reviewKandevSettings(n, steps)
	p.reviewGates(n, steps, &workflow.Workflow{StartStepID: w.StartStepID, Steps: w.Steps})
	return w
}

// label names a workflow or a step whose id is not yet known to be sound.
func label(what string, n *node, index int) string {
	for _, key := range []string{"id", "name"} {
		if value := n.get(key); value != nil && value.text != "" {
			return what + " " + quote(value.text)
		}
	}
	return fmt.Sprintf("%s number %d", what, index+1)
}

// identity reads an id and a name. Either stands in for the other.
func (p place) identity(n *node) (id, name string) {
	id, name = p.id(n, "id"), p.name(n, "name")
	if name != "" {
		p.check(n.get("name"), limits.CheckTitle("name", name))
	}
	if strings.ContainsFunc(name, unicode.IsControl) {
		p.fault(n.get("name"), "name %s holds a line break, a tab or a control character; remove it", quote(name))
	}
	if id = cmp.Or(id, deriveID(name)); id == "" {
		p.fault(n, "there is no id, and no name with letters or digits to make one from; add an id")
	}
	return id, cmp.Or(name, id)
}

// deriveID joins a name's words, in any script: "Code Review" gives "code-review".
func deriveID(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) || unicode.Is(unicode.Variation_Selector, r)
	})
	id := []rune(norm.NFC.String(strings.Join(words, "-")))
	return string(id[:min(len(id), limits.MaxIDChars)])
}

func (p place) outline(parent *node) outline {
	items := p.list(parent, "steps")
	if len(items) == 0 || len(items) > limits.MaxSteps {
		p.fault(cmp.Or(parent.get("steps"), parent), "there are %d steps; list from 1 to %d under steps", len(items), limits.MaxSteps)
		return nil
	}
	positioned := slices.ContainsFunc(items, func(n *node) bool { return !n.get("position").absent() })
	var steps outline
	for i, n := range items {
		at := p.in(label("step", n, i))
		if n.kind != mapping {
			at.fault(n, "a step is a mapping such as {id: review}, but this is %s", n.describe())
			continue
		}
		s := slot{position: i, source: n}
		s.id, s.name = at.identity(n)
		if other := steps.withID(s.id); other != nil && s.id != "" {
			at.fault(n, "the step on line %d has the id %s too; give each its own id or name", other.source.line, quote(s.id))
		}
		if positioned {
			s.position = at.position(n, steps)
		}
		steps = append(steps, s)
	}
	slices.SortStableFunc(steps, func(a, b slot) int { return cmp.Compare(a.position, b.position) })
	return steps
}

func (p place) position(n *node, earlier outline) int {
	if n.get("position").absent() {
		p.fault(n, "position is missing, but other steps have one; give it to every step or to none")
		return -1
	}
	position := p.number(n, "position", math.MaxInt32)
	if other := earlier.atPosition(position); other != nil {
		p.fault(n.get("position"), "step %s has the position %d too; give each its own", quote(other.id), position)
	}
	return position
}

func (p place) start(steps outline) string {
	var start string
	for _, s := range steps {
		if at := p.in("step " + quote(s.id)); at.flag(s.source, "is_start_step", false) {
			if start != "" {
				at.fault(s.source.get("is_start_step"), "step %s is the start step too; mark only one", quote(start))
			}
			start = s.id
		}
	}
	if start == "" && len(steps) > 0 {
		return steps[0].id
	}
	return start
}

func (o outline) withID(id string) *slot { return o.find(func(s slot) bool { return s.id == id }) }

func (o outline) atPosition(position int) *slot {
	return o.find(func(s slot) bool { return s.position == position })
}

func (o outline) find(match func(slot) bool) *slot {
	if at := slices.IndexFunc(o, match); at >= 0 {
		return &o[at]
	}
	return nil
}
