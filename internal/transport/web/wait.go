package web

import (
	"context"
	"time"

	"quorate/internal/api"
	"quorate/internal/engine"
	"quorate/internal/waiting"
)

// AskAgainSeconds is the Retry-After of a server that does not wait.
const AskAgainSeconds = 2

// Look is one of a waiting request's looks. It is given the task whose change woke the request, or "".
type Look func(ctx context.Context, caller *engine.Caller, taskID string) (done bool, err error)

// Await looks until it is done, for as long as the request allows. If the server will not wait, it returns in how many seconds to ask again.
func (s Service) Await(ctx context.Context, topic waiting.Topic, seconds int, look Look) (retryAfter int, err error) {
	request := RequestOf(ctx)
	if seconds > 0 && s.Waiters.Open() {
		err = s.Waiters.Until(request.HTTP.Context(), topic, time.Duration(seconds)*time.Second, func(taskID string) (bool, error) {
			// Each look is a request of its own, with the full time and a credential that is still good.
			ctx, cancel := context.WithTimeout(request.HTTP.Context(), RequestTime)
			defer cancel()
			caller, err := s.Admit(ctx, request.HTTP)
			if err != nil {
				return false, err
			}
			return look(ctx, caller, taskID)
		})
		if request.HTTP.Context().Err() != nil {
			err = nil // To give up a wait is no fault, and there is nobody to tell.
		}
	} else {
		_, err = look(ctx, request.Caller, "")
	}
	if !s.Waiters.Open() {
		retryAfter = AskAgainSeconds
	}
	return retryAfter, err
}

// AwaitApproval waits until an agent's request is decided.
func (s Service) AwaitApproval(ctx context.Context, taskID string, seconds int) (state api.ApprovalState, err error) {
	again, err := s.Await(ctx, waiting.Task(taskID), seconds, func(ctx context.Context, caller *engine.Caller, _ string) (_ bool, err error) {
		state, err = s.Engine.Approval(ctx, caller, taskID)
		return state.Outcome != "", err
	})
	if state.Outcome == "" {
		state.RetryAfterSeconds = again
	}
	return state, err
}
