package rest

import (
	"context"
	"net/http"

	"quorate/internal/api"
	"quorate/internal/engine"
)

func tasks(r *Router) {
	handle(r, op{"POST /tasks", "createTask", "Create a task", http.StatusCreated},
		func(ctx context.Context, caller *engine.Caller, in *withBody[api.NewTask]) (api.TaskReply, error) {
			return taskReply(r.Engine.CreateTask(ctx, caller, in.Body))
		})
	type tasksQuery struct {
		api.TaskFilter
		api.Page
	}
	handle(r, op{"GET /tasks", "listTasks", "List or search tasks, open ones first", http.StatusOK},
		func(ctx context.Context, caller *engine.Caller, in *tasksQuery) (api.TaskList, error) {
			return r.Engine.Tasks(ctx, caller, in.TaskFilter, in.Page)
		})
	handle(r, op{"GET /tasks/{id}", "getTask", "Read a task", http.StatusOK},
		func(ctx context.Context, caller *engine.Caller, in *ByID) (api.TaskReply, error) {
			return taskReply(r.Engine.Task(ctx, caller, in.ID))
		})
	handle(r, op{"PATCH /tasks/{id}", "editTask", "Edit a task's title, description or labels", http.StatusOK},
		func(ctx context.Context, caller *engine.Caller, in *byIDWith[api.TaskEdit]) (api.TaskReply, error) {
			return taskReply(r.Engine.EditTask(ctx, caller, in.ID, in.Body))
		})
	handleQuietly(r, op{"DELETE /tasks/{id}", "deleteTask", "Delete a task and its history", http.StatusNoContent},
		func(ctx context.Context, caller *engine.Caller, in *ByID) error {
			return r.Engine.DeleteTask(ctx, caller, in.ID)
		})
	handle(r, op{"POST /tasks/{id}/submit", "submit", "Bring new work to a task's first gate", http.StatusOK},
		func(ctx context.Context, caller *engine.Caller, in *byIDWithOptional[api.NewSubmission]) (api.Submitted, error) {
			return r.Engine.Submit(ctx, caller, in.ID, orZero(in.Body))
		})
	handle(r, op{"POST /tasks/{id}/cancel", "cancel", "End a task where it stands", http.StatusOK},
		func(ctx context.Context, caller *engine.Caller, in *byIDWith[api.Cancellation]) (api.TaskReply, error) {
			return taskReply(r.Engine.Cancel(ctx, caller, in.ID, in.Body))
		})
	handle(r, op{"POST /tasks/{id}/move", "moveTask", "Move a task by hand", http.StatusOK},
		func(ctx context.Context, caller *engine.Caller, in *byIDWith[api.ManualMove]) (api.TaskReply, error) {
			return taskReply(r.Engine.Move(ctx, caller, in.ID, in.Body))
		})
	handle(r, op{"GET /tasks/{id}/moves", "getMoves", "See where you may move a task by hand", http.StatusOK},
		func(ctx context.Context, caller *engine.Caller, in *ByID) (api.MoveList, error) {
			return r.Engine.PossibleMoves(ctx, caller, in.ID)
		})
	handle(r, op{"POST /tasks/{id}/reevaluate", "reevaluate", "Act on a task's guards, even with no active session", http.StatusOK},
		func(ctx context.Context, caller *engine.Caller, in *byIDWithOptional[NoFields]) (api.TaskReply, error) {
			return taskReply(r.Engine.Reevaluate(ctx, caller, in.ID))
		})
}

func taskReply(task api.Task, err error) (api.TaskReply, error) {
	return api.TaskReply{Task: task}, err
}
