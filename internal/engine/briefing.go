package engine

import (
	"context"
	"strings"

	"quorate/internal/api"
	"quorate/internal/api/paging"
	"quorate/internal/api/view"
	"quorate/internal/identity"
	"quorate/internal/task"
)

// feedbackBytes bounds the feedback, which a reply holds twice and cannot page.
const feedbackBytes = 256 << 10

// briefing is all that an agent is told.
type briefing struct {
	task     api.Task
	texts    task.Texts
	feedback []api.Decision
}

// TaskContext tells the holder of a token about its task, and notes that the token has now seen the work.
func (e *Engine) TaskContext(ctx context.Context, caller *Caller) (api.TaskContext, error) {
	if err := identity.Tokenholders.Check(caller.Caller, "ask for its task's context"); err != nil {
		return api.TaskContext{}, err
	}
	t, err := e.read(ctx, caller, caller.Grant.TaskID)
	if err != nil {
		return api.TaskContext{}, err
	}
	briefing, err := e.brief(ctx, caller, t)
	if err == nil && t.MustRead(caller.Actor().Token) {
		_, err = e.run(ctx, caller, t.ID, task.ReadWork{WorkVersion: t.Work.Version})
	}
	return api.TaskContext{
		Task: briefing.task, Step: api.StepName{ID: t.StepID, Name: t.Step.Name}, Prompt: view.StepPrompt(t, briefing.texts),
		Roles: t.Roles(caller.Participant()), Handoff: briefing.task.Handoff, Feedback: briefing.feedback, Snapshot: briefing.task.Quorum,
	}, err
}

func (e *Engine) brief(ctx context.Context, caller *Caller, t task.Task) (briefing, error) {
	texts, err := e.texts(ctx, t.Head)
	if err != nil {
		return briefing{}, err
	}
	viewer, err := e.viewer(ctx, caller, t)
	if err != nil {
		return briefing{}, err
	}
	feedback, err := e.feedback(ctx, caller, t)
	return briefing{view.Task(t, texts, viewer), texts, feedback}, err
}

// feedback returns the rejections that sent the task back, with those that came late, and the reason of a move back by hand.
func (e *Engine) feedback(ctx context.Context, caller *Caller, t task.Task) ([]api.Decision, error) {
	var versions []int64
	if t.FeedbackRound != 0 {
		round, err := world{ctx, e, caller}.ClosedRound(t.Head, t.FeedbackRound)
		if err != nil {
			return nil, err
		}
		versions = round.Rejections()
	}
	if t.SentBackVersion != 0 {
		versions = append(versions, t.SentBackVersion)
	}
	entries, err := e.store.Entries(ctx, t.Head, versions...)
	feedback, room := []api.Decision{}, feedbackBytes
	for i, entry := range entries {
		decision := view.Feedback(entry)
		decision.Comment = clip(decision.Comment, room/(len(entries)-i))
		room -= paging.EncodedSize(decision.Comment)
		feedback = append(feedback, decision)
	}
	return feedback, err
}

// clip shortens a comment until it takes about size bytes of JSON, and says so.
func clip(comment string, size int) string {
	kept := comment
	for encoded := paging.EncodedSize(kept); encoded > size && kept != ""; encoded = paging.EncodedSize(kept) {
		kept = strings.ToValidUTF8(kept[:len(kept)*max(size, 0)/encoded], "")
	}
	if len(kept) == len(comment) {
		return comment
	}
	return kept + "\n[Shortened. The task's activity has the whole comment.]"
}
