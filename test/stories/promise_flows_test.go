package stories

import (
	"fmt"
	"strings"

	"quorate/internal/api"
	"quorate/test/harness"
)

// The files named promise_ hold the ways in which ordinary calls could release the wrong thing, or leave a task waiting unseen.
// Their workflows are written with guards, since the promises hold for those too.

// afterWork stores a workflow that starts at "work", where the runner's turn takes the task to the first of these steps.
func afterWork(w *harness.World, steps ...string) harness.TaskOption {
	return harness.On(w.Push(afterWorkFile(steps...)))
}

func afterWorkFile(steps ...string) string {
	return "id: flow\nsteps:\n  - " + turnStep("work") + "\n  - " + strings.Join(steps, "\n  - ")
}

// turnStep spells a step that wakes the runner, whose turn takes the task to the next one.
func turnStep(id string) string {
	return fmt.Sprintf("{id: %s, events: {on_enter: [{type: auto_start_agent}], on_turn_complete: [{type: move_to_next}]}}", id)
}

// guardedStep spells a gate that wakes its reviewers. A guard is written "reviewer all_approve done", and seats "reviewer @ann".
func guardedStep(id string, seats []string, guards ...string) string {
	participants := harness.Map(seats, func(seat string) string {
		role, name, _ := strings.Cut(seat, " @")
		return fmt.Sprintf("{role: %s, user_id: %s}", role, name)
	})
	moves := harness.Map(guards, func(guard string) string {
		words := strings.Fields(guard)
		return fmt.Sprintf("{type: move_to_step, config: {wait_for_quorum: {role: %s, threshold: %q}, step_id: %s}}", words[0], words[1], words[2])
	})
	return fmt.Sprintf("{id: %s, participants: [%s], events: {on_enter: [{type: queue_run_for_each_participant, config: {role: reviewer}}], on_turn_complete: [%s]}}",
		id, strings.Join(participants, ", "), strings.Join(moves, ", "))
}

const doneStep = "{id: done}"

// unanimousReview stores a workflow in which every reviewer must approve, and any can send the task back to work.
func unanimousReview(w *harness.World) harness.TaskOption {
	return afterWork(w, guardedStep("review", nil, "reviewer all_approve done", "reviewer any_reject work"), doneStep)
}

// placeOf spells a task's step, and its outcome if it has one: "done released".
func placeOf(w *harness.World, taskID string) string {
	task := w.Task(taskID)
	return strings.TrimSpace(task.StepID + " " + string(task.Outcome))
}

func idsOfTasks(tasks []api.Task) []string {
	return harness.Map(tasks, func(task api.Task) string { return task.ID })
}
