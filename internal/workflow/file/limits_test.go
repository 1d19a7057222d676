package file_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"

	"github.com/stretchr/testify/assert"
)

// numbered repeats an entry, with each # replaced by its number.
func numbered(entry string, count int) string {
	entries := make([]string, count)
	for i := range entries {
		entries[i] = strings.ReplaceAll(entry, "#", fmt.Sprint(i))
	}
	return strings.Join(entries, ", ")
}

func TestEachLimitAdmitsItsValueAndRefusesOneMore(t *testing.T) {
	for name, c := range map[string]struct {
		limit int
		code  refusal.Code
		text  func(n int) string
	}{
		"file bytes":   {limits.MaxWorkflowBytes, refusal.TooLarge, func(n int) string { return withStep("") + strings.Repeat("#", n-len(withStep(""))) }},
		"prompt bytes": {limits.MaxTextBytes, refusal.TooLarge, func(n int) string { return withStep("prompt: " + strings.Repeat("x", n)) }},
		"task prompts": {2, refusal.Invalid, func(n int) string { return withStep("prompt: '" + numbered("{{task_prompt}}", n) + "'") }},
		"id":           {limits.MaxIDChars, refusal.Invalid, func(n int) string { return withStep("agent_profile_id: " + strings.Repeat("é", n)) }},
		"steps":        {limits.MaxSteps, refusal.Invalid, func(n int) string { return "id: w\nsteps: [" + numbered("{id: s#}", n) + "]" }},
		"workflows":    {20, refusal.Invalid, func(n int) string { return "workflows: [" + numbered("{id: w#, steps: [{id: a}]}", n) + "]" }},
		"wakes":        {20, refusal.Invalid, func(n int) string { return onEnter(numbered("{type: auto_start_agent}", n)) }},
		"casts": {20, refusal.Invalid, func(n int) string {
			return onEnter(numbered("{type: ensure_participant_seat, config: {role: reviewer}}", n))
		}},
		"moves": {20, refusal.Invalid, func(n int) string {
			return withStep("events: {on_turn_complete: [" + numbered("{type: move_to_next}", n) + "]}")
		}},
		"reason": {128, refusal.Invalid, func(n int) string {
			return onEnter("{type: queue_run, config: {reason: " + strings.Repeat("é", n) + "}}")
		}},
		"participants and wake targets": {limits.MaxParticipants, refusal.Invalid, func(n int) string {
			return withStep("participants: [" + numbered("{role: watcher, user_id: u#}", n-1) +
				`], events: {on_enter: [{type: queue_run, config: {target: "agent_profile_id:a"}}]}`)
		}},
		"requirements": {limits.MaxRequirements, refusal.Invalid, func(n int) string {
			return withGate("require: [{name: all, all_of: [" + numbered("{name: r#, people: [ana]}", n-1) + "]}]")
		}},
		"nesting": {limits.MaxNesting, refusal.Invalid, func(n int) string {
			nested := "{people: [ana], when: {paths: [a]}}"
			for i := range n - 1 {
				nested = fmt.Sprintf("{name: n%d, any_of: [%s]}", i, nested)
			}
			return "workflows: [{id: w, steps: [{id: a}, {id: b, gate: {pass_if_none_apply: true, require: [" + nested + "]}}, {id: c}]}]"
		}},
		"people in requirements": {limits.MaxParticipants, refusal.Invalid, func(n int) string { return withRequirement("people: [" + numbered("p#", n-1) + "]") }},
		"groups":                 {50, refusal.Invalid, func(n int) string { return withRequirement("count: 1, groups: [" + numbered("g#", n) + "]") }},
		"count":                  {limits.MaxDeciders, refusal.Invalid, func(n int) string { return withRequirement(fmt.Sprint("groups: [g], count: ", n)) }},
		"patterns": {limits.MaxPatterns, refusal.Invalid, func(n int) string {
			return withRequirement("people: [a], when: {paths: [" + numbered("d#/**", n) + "]}")
		}},
		"labels":  {limits.MaxPatterns, refusal.Invalid, func(n int) string { return withRequirement("people: [a], when: {labels: [" + numbered("l#", n) + "]}") }},
		"pattern": {256, refusal.Invalid, func(n int) string { return whenPath(strings.Repeat("é", n)) }},
		"braces":  {4, refusal.Invalid, func(n int) string { return whenPath(strings.Repeat("{a,b}", n)) }},
		"prompts of 60 KB by alias": {5, refusal.TooLarge, func(n int) string {
			return "id: w\nx-prompt: &p " + strings.Repeat("x", 60_000) + "\nsteps: [" + numbered("{id: s#, prompt: *p}", n) + "]"
		}},
	} {
		t.Run(name, func(t *testing.T) {
			parse(t, c.text(c.limit))
			assert.Equal(t, c.code, mustRefuse(t, c.text(c.limit+1), true).Code)
		})
	}
}

func TestFilesThatWouldExhaustMemoryAreRefused(t *testing.T) {
	laughs := "a0: &a0 [x, x]\n"
	merges := "a0: &a0 {x: x}\n"
	for i := 1; i < 10; i++ {
		previous := numbered(fmt.Sprintf("*a%d", i-1), 10)
		laughs += fmt.Sprintf("a%d: &a%d [%s]\n", i, i, previous)
		merges += fmt.Sprintf("a%d: &a%d {<<: [%s]}\n", i, i, previous)
	}
	for name, c := range map[string]struct{ text, cause string }{
		"billion laughs":     {laughs, "aliases"},
		"billion merges":     {merges, "aliases"},
		"alias cycle":        {"steps: &s [*s]", "holds itself"},
		"merge cycle":        {"a: &a {<<: *a}", "holds itself"},
		"deep JSON":          {strings.Repeat("[", 9000) + strings.Repeat("]", 9000), "nested"},
		"deep YAML":          {strings.Repeat("- ", 9000) + "x", "nested"},
		"unclosed and deep":  {strings.Repeat("[", 200_000), "depth"},
		"many faulty values": {withStep("participants: [" + strings.Repeat("{},", 80_000) + "]"), "role is missing"},
	} {
		t.Run(name, func(t *testing.T) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			refused := mustRefuse(t, c.text, true)
			runtime.ReadMemStats(&after)

			assert.Contains(t, refused.Message, c.cause)
			// This counts garbage too, of which the race detector makes much. An expansion would take gigabytes.
			assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(512<<20))
		})
	}
}
