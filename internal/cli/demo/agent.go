package demo

import (
	"context"
	"fmt"
	"strings"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/internal/cli/client"
	"quorate/internal/policy"
)

const flaw = "keyed on the X-Forwarded-For header"

// agent does what a worker and a model would: it claims runs over REST, and votes over MCP.
type agent struct {
	id     string
	client client.Client
}

func (s *stage) register(ctx context.Context, id string) error {
	if _, err := s.admin.AddAgent(ctx, api.NewAgent{ID: id}); err != nil {
		return err
	}
	key, err := s.admin.CreateKey(ctx, api.NewKey{Role: api.AgentRole, Subject: id})
	s.agents = append(s.agents, agent{id, s.admin.As(key.Secret)})
	return err
}

// takeTurns goes round the agents until none has a run: on one task, or with no id on any.
func (s *stage) takeTurns(ctx context.Context, taskID string) error {
	for busy := true; busy; {
		busy = false
		for _, a := range s.agents {
			turn, err := a.client.ClaimRun(ctx, api.RunClaim{TaskID: taskID})
			if refusal.Unauthenticated.Is(err) || err == nil && turn == nil {
				continue
			} else if err != nil {
				return err
			}
			action, err := a.take(ctx, turn)
			if err != nil {
				return err
			}
			if err := s.narrate(ctx, turn.Run.TaskID, turn.Run.StepID, a.id, action); err != nil {
				return err
			}
			busy = true
		}
	}
	return nil
}

func (a agent) take(ctx context.Context, turn *api.Turn) (action string, err error) {
	var end api.TurnEnd
	switch {
	case turn.Run.Role == policy.Runner:
		end.Handoff = api.Handoff{Summary: work(turn), Revision: fmt.Sprintf("v%d", turn.Task.Submission.Number+1)}
		action = fmt.Sprintf("hands off %s: %q", end.Handoff.Revision, end.Handoff.Summary)
	case turn.Run.Role.Decides():
		decision, reason := a.judge(turn.Handoff)
		if err := client.CallTool(ctx, turn.MCPURL, turn.Token, api.DecisionTool, map[string]any{"decision": decision, "reason": reason}); err != nil {
			return "", err
		}
		action = fmt.Sprintf("%s over MCP: %q", decision, reason)
	default:
		action = "has nothing to add"
	}
	_, err = a.client.As(turn.Token).EndTurn(ctx, turn.Run.TaskID, end)
	return action, err
}

func work(turn *api.Turn) string {
	switch {
	case len(turn.Feedback) > 0:
		return fmt.Sprintf("Reworked, as %s asked: %s", turn.Feedback[0].DeciderID, turn.Feedback[0].Comment)
	case turn.Run.TaskID == flawedTask:
		return "Five tries a minute, " + flaw + "."
	default:
		return "Done, with tests."
	}
}

func (a agent) judge(handoff api.Handoff) (decision, reason string) {
	switch {
	case a.id != securityReview:
		return "approved", "The tests cover it."
	case strings.Contains(handoff.Summary, flaw):
		return "rejected", "Callers can forge that header. Key on the account."
	default:
		return "approved", "Nothing unsafe here."
	}
}
