// Package faults_test breaks the wire, the disk and the process under a real service, and checks what its callers were told.
package faults_test

import (
	"fmt"
	"math/bits"

	"github.com/anishathalye/porcupine"
)

// gate is the workflow that the model describes.
const gate = `
id: gate
steps:
  - id: work
  - id: review
    events:
      on_enter: [{type: queue_run_for_each_participant, config: {role: reviewer}}]
      on_turn_complete:
        - {type: move_to_step, config: {step_id: done, wait_for_quorum: {role: reviewer, threshold: all_approve}}}
        - {type: move_to_step, config: {step_id: work, wait_for_quorum: {role: reviewer, threshold: any_reject}}}
  - id: done
`

// people is a set of reviewers, one bit each.
type people uint8

const (
	ada people = 1 << iota
	bob
	cyd
	everyone = ada | bob | cyd
)

var names = map[people]string{ada: "ada", bob: "bob", cyd: "cyd"}

func (p people) count() int { return bits.OnesCount8(uint8(p)) }

type verb string

const (
	look    verb = "look"
	approve verb = "approve"
	reject  verb = "reject"
	seat    verb = "seat"
	unseat  verb = "unseat"
	move    verb = "move"
	// aim is the first half of a verdict, which fixes its round and role before it is committed.
	aim verb = "aim"
)

type request struct {
	task string
	verb verb
	who  people
	step string
	// round is the one that a verdict names, or 0.
	round int
}

type answer struct {
	// unknown is a 503 or a broken connection: the request may have taken effect, may yet, or may never.
	unknown bool
	// overtaken is the 409 of an override that lost a race with the end of its round. It has no effect.
	overtaken bool

	step               string
	round              int
	required, received int
	// seated says that the one named had a seat already.
	seated, late, moved bool
}

// state is a task on the gate workflow as one sequential program would keep it. It shares no code with the engine.
type state struct {
	step             string
	round            int
	seated, approved people
}

func (s state) moveTo(step string) state {
	if step == s.step {
		return s
	}
	return state{step: step, round: s.round + 1, seated: s.seated}
}

func (s state) settle() state {
	if s.step == "review" && s.seated != 0 && s.seated&^s.approved == 0 {
		return s.moveTo("done")
	}
	return s
}

func (s state) counts() (required, received int) {
	if s.step != "review" {
		return 0, 0
	}
	return s.seated.count(), (s.seated & s.approved).count()
}

// apply returns the next state, and the answer that goes with it. A verdict comes with what it was aimed at.
func (s state) apply(in request, round int, seated bool) (state, answer) {
	isSeated := s.seated&in.who != 0
	switch in.verb {
	case look:
		out := answer{step: s.step, round: s.round}
		out.required, out.received = s.counts()
		return s, out
	case aim:
		if in.round != 0 {
			return s, answer{round: in.round, seated: isSeated}
		}
		return s, answer{round: s.round, seated: isSeated}
	case seat:
		s.seated |= in.who
		return s.settle(), answer{seated: isSeated}
	case unseat:
		s.seated &^= in.who
		return s.settle(), answer{}
	case move:
		s = s.moveTo(in.step)
		return s, answer{step: s.step, round: s.round}
	default:
		return s.vote(in, round, seated)
	}
}

func (s state) vote(in request, round int, seated bool) (state, answer) {
	if round < s.round {
		return s, answer{round: round, seated: seated, late: true}
	}
	s.approved &^= in.who
	if in.verb == approve && s.seated&in.who != 0 {
		s.approved |= in.who
	}
	next := s.settle()
	if in.verb == reject && s.step == "review" {
		next = s.moveTo("work")
	}
	out := answer{step: s.step, round: s.round, seated: seated, moved: next.round != s.round}
	out.required, out.received = s.counts()
	return next, out
}

var model = (&porcupine.NondeterministicModel{
	Init: func() []any { return []any{state{step: "review", round: 1, seated: everyone}} },
	Step: func(before, input, output any) []any {
		s, in, out := before.(state), input.(request), output.(answer)
		if out.overtaken {
			return []any{s}
		}
		if out.unknown {
			outcomes := []any{s}
			if in.round == 0 || in.round == s.round {
				next, _ := s.apply(in, s.round, true)
				outcomes = append(outcomes, next)
			}
			return outcomes
		}
		if next, want := s.apply(in, out.round, out.seated); out == want {
			return []any{next}
		}
		return nil
	},
	Partition: func(history []porcupine.Operation) (parts [][]porcupine.Operation) {
		byTask := map[string][]porcupine.Operation{}
		for _, op := range history {
			task := op.Input.(request).task
			byTask[task] = append(byTask[task], op)
		}
		for _, part := range byTask {
			parts = append(parts, part)
		}
		return parts
	},
	DescribeOperation: func(input, output any) string { return fmt.Sprintf("%+v: %+v", input, output) },
}).ToModel()
