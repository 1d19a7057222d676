package engine

import (
	"context"
	"strings"

	"quorate/internal/api"
	"quorate/internal/identity"
	"quorate/internal/task"
)

// feedbackBytes bounds the feedback, which a reply holds twice and cannot page.
const feedbackBytes = 256 << 10

// briefing is the text that an agent needs beside the head.
type briefing struct {
	texts    task.Texts
	feedback []api.Decision
}

// TaskContext tells the holder of a token about its task.
func (e *Engine) TaskContext(ctx context.Context, caller *Caller) (api.TaskContext, error) {
	if err := identity.Tokenholders.Check(caller.Caller, "ask for its task's context"); err != nil {
		return api.TaskContext{}, err
	}
	t, err := e.read(ctx, caller, caller.Grant.TaskID)
	if err != nil {
		return api.TaskContext{}, err
	}
	briefing, err := e.brief(ctx, t)
	view := t.View(briefing.texts, e.now())
	return api.TaskContext{
		Task: view, Step: api.StepName{ID: t.StepID, Name: t.Step.Name}, Prompt: t.StepPrompt(briefing.texts),
		Roles: t.Roles(caller.Participant()), Handoff: view.Handoff, Feedback: briefing.feedback, Snapshot: view.Quorum,
	}, err
}

func (e *Engine) brief(ctx context.Context, t task.Task) (briefing, error) {
	texts, err := e.texts(ctx, t.Head)
	if err != nil {
		return briefing{}, err
	}
	feedback, err := e.feedback(ctx, t)
	return briefing{texts, feedback}, err
}

// feedback returns the rejections that sent the task back, with those that came late.
func (e *Engine) feedback(ctx context.Context, t task.Task) ([]api.Decision, error) {
	feedback := []api.Decision{}
	if t.FeedbackRound == 0 {
		return feedback, nil
	}
	round, err := world{ctx, e}.ClosedRound(t.Head, t.FeedbackRound)
	if err != nil {
		return nil, err
	}
	entries, err := e.store.Entries(ctx, t.Head, round.Rejections()...)
	room := feedbackBytes
	for i, entry := range entries {
		decision := entry.Decision()
		decision.Comment = clip(decision.Comment, room/(len(entries)-i))
		room -= encodedSize(decision.Comment)
		feedback = append(feedback, decision)
	}
	return feedback, err
}

// clip shortens a comment until it takes about size bytes of JSON, and says so.
func clip(comment string, size int) string {
	kept := comment
	for encoded := encodedSize(kept); encoded > size && kept != ""; encoded = encodedSize(kept) {
		kept = strings.ToValidUTF8(kept[:len(kept)*max(size, 0)/encoded], "")
	}
	if len(kept) == len(comment) {
		return comment
	}
	return kept + "\n[Shortened. The task's activity has the whole comment.]"
}
