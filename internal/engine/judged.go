package engine

import (
	"context"

	"quorate/internal/api"
	"quorate/internal/api/view"
	"quorate/internal/policy"
	"quorate/internal/task"
)

// A search for a decider's last verdict reads roundsAtOnce closed rounds in a call, and gives up after roundsSearched.
const roundsAtOnce, roundsSearched = 10, 100

// LastJudged returns the latest submission on which the caller gave a verdict, with its texts as they were.
func (e *Engine) LastJudged(ctx context.Context, caller *Caller, taskID string) (api.LastJudged, error) {
	t, err := e.read(ctx, caller, taskID)
	if err != nil {
		return api.LastJudged{}, err
	}
	round, err := e.lastRoundJudgedBy(ctx, t, caller.Participant())
	if err != nil || round == nil {
		return api.LastJudged{}, err
	}
	texts, err := world{ctx, e, caller}.Texts(t.Head, round.Texts())
	if err != nil {
		return api.LastJudged{}, err
	}
	return api.LastJudged{Submission: view.JudgedSubmission(t, round, texts)}, nil
}

func (e *Engine) lastRoundJudgedBy(ctx context.Context, t task.Task, decider policy.Participant) (*task.Round, error) {
	oldest := max(t.Round-roundsSearched, 1)
	for rounds, next := []*task.Round{t.PresentRound()}, t.Round-1; ; {
		for _, round := range rounds {
			if round.JudgedBy(decider) {
				return round, nil
			}
		}
		var numbers []int
		for ; next >= oldest && len(numbers) < roundsAtOnce; next-- {
			numbers = append(numbers, next)
		}
		var err error
		if rounds, err = e.store.Rounds(ctx, t.Head, numbers...); err != nil || len(numbers) == 0 {
			return nil, err
		}
	}
}
