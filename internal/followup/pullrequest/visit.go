package pullrequest

import (
	"context"
	"errors"
	"strings"
	"time"

	"quorate/internal/base/refusal"
	"quorate/internal/forge"
	"quorate/internal/task"
)

// recentMerge separates a new merge that Quorate did not release from an old merged pull request that somebody comments on.
const recentMerge = 24 * time.Hour

// visit is one attempt's work on one repository.
type visit struct {
	*Reconciler
	repository string
}

func (v *visit) do(ctx context.Context, j job, causedAt time.Time) error {
	switch {
	case j.MergeQueue:
		return v.publishQueue(ctx)
	case j.Commit != "":
		return v.restoreStatus(ctx, j.Commit)
	}
	record, err := v.Ledger.Record(ctx, v.repository, j.Number)
	if err != nil {
		return err
	}
	if record.Number = j.Number; record.Finished {
		if current, err := v.isCurrent(ctx, j, record, causedAt); current {
			return err
		}
	}
	return v.reconcile(ctx, &record)
}

// isCurrent reports whether a job needs no fresh read. Whatever it cannot find out, the read will.
func (v *visit) isCurrent(ctx context.Context, j job, record Record, causedAt time.Time) (bool, error) {
	switch {
	case j.Verify:
		status, err := v.Forge.Status(ctx, v.repository, record.Commit, record.Status.Name)
		if err != nil || status != record.Status {
			return false, nil
		}
		reviews, err := v.Forge.Reviews(ctx, forge.PullRequest{Repository: v.repository, Number: record.Number, Head: record.Commit, Base: record.Base})
		return err == nil && digest(reviews) == record.ReviewsDigest, nil
	case j.TaskID == "":
		return record.ReadAt.After(causedAt), nil
	}
	t, err := v.Engine.Load(ctx, record.TaskID)
	if err != nil || t.PullRequest == nil || t.UnheardReview() != nil {
		return false, nil
	}
	if t.Version == record.TaskVersion {
		return true, nil
	}
	if report, err := v.report(ctx, t); err != nil || digest(report) != record.ReportDigest {
		return false, nil
	}
	record.TaskVersion = t.Version
	return true, v.Ledger.Keep(ctx, v.repository, record)
}

// reconcile reads a pull request, and brings all else into line with it. If it cannot, it leaves the status pending.
func (v *visit) reconcile(ctx context.Context, record *Record) error {
	record.Finished, record.ReadAt = false, v.now()
	pr, err := v.Forge.PullRequest(ctx, v.repository, record.Number)
	switch {
	case errors.Is(err, forge.ErrNotFound):
		return v.abandon(ctx, record)
	case err != nil:
		return v.failClosed(ctx, record, err)
	// The repository has been renamed, and is followed under its new name if the settings have that.
	case !strings.EqualFold(pr.Repository, v.repository):
		return v.Ledger.Forget(ctx, v.repository, record.Number)
	}
	if record.TaskID == "" && pr.State != forge.Open {
		if over, err := v.wasOverAlready(ctx, pr); over || err != nil {
			return err
		}
	}
	if err := v.moveRecord(ctx, record, pr); err != nil {
		return v.failClosed(ctx, record, err)
	}
	t, err := v.followTask(ctx, pr, record)
	if err == nil {
		err = v.publish(ctx, pr, t, record)
	}
	switch {
	case err != nil:
		return v.failClosed(ctx, record, err)
	case pr.State != forge.Open:
		return v.Ledger.Forget(ctx, v.repository, record.Number)
	}
	// No webhook tells of a mended CODEOWNERS or team, so the sweep must look again.
	awaitsOwners := t.PullRequest != nil && !t.Ended() && t.PullRequest.Ownership.Incomplete()
	record.Finished, record.TaskVersion = !awaitsOwners, t.Version
	return v.Ledger.Keep(ctx, v.repository, *record)
}

// wasOverAlready is for a pull request that is not open, and has no record.
func (v *visit) wasOverAlready(ctx context.Context, pr forge.PullRequest) (bool, error) {
	t, err := v.Engine.Load(ctx, v.taskID(pr))
	if err != nil {
		return false, err
	}
	if t.PullRequest != nil {
		return t.PullRequest.State == stateOf(pr), nil
	}
	return t.Deleted || v.now().Sub(pr.MergedAt) > recentMerge, nil
}

// moveRecord notes where a status is about to go, and withdraws the one from where the pull request was.
// Otherwise a push back, or another pull request, would find a success waiting.
func (v *visit) moveRecord(ctx context.Context, record *Record, pr forge.PullRequest) error {
	if record.Commit != pr.Head || record.Base != pr.Base {
		left := *record
		if left.Commit != "" && (left.MayBeQueued || left.Status.State == forge.Success) {
			if err := v.post(ctx, &left, v.status(&left, forge.Pending, "The pull request has moved on from this commit or base.")); err != nil {
				return err
			}
		}
		record.Commit, record.Base, record.Status, record.Released = pr.Head, pr.Base, forge.Status{}, false
	}
	if seen := digestOf(pr); seen != record.Digest {
		record.Digest, record.SeenAt = seen, record.ReadAt
	}
	record.TaskID = v.taskID(pr)
	return v.Ledger.Keep(ctx, v.repository, *record)
}

// followTask returns the pull request's task, which does not exist for one that has only ever been a draft.
func (v *visit) followTask(ctx context.Context, pr forge.PullRequest, record *Record) (task.Task, error) {
	follow := v.proposal(pr)
	var reviews []forge.Review
	if pr.State == forge.Open {
		// The changes are read last, and so show that the reviews are not of a later head.
		var err error
		if reviews, err = v.Forge.Reviews(ctx, pr); err != nil {
			return task.Task{}, err
		}
		changes, err := v.Forge.Changes(ctx, pr)
		if err != nil {
			return task.Task{}, err
		}
		if err := v.describe(ctx, &follow, pr, changes, reviews); err != nil {
			return task.Task{}, err
		}
		if follow.Ownership, err = v.ownership(ctx, record.TaskID, pr, changes.Paths); err != nil {
			return task.Task{}, err
		}
		record.ReviewsDigest = digest(reviews)
	}
	t, err := v.Engine.FollowPullRequest(ctx, record.TaskID, v.workflowOf(v.repository), follow, func(id int64) (string, error) {
		return v.textOf(ctx, pr, reviews, id)
	})
	if refusal.NotFound.Is(err) && (follow.State == task.Draft || follow.State == task.Closed) {
		return v.Engine.Load(ctx, record.TaskID)
	}
	return t, err
}

// failClosed makes the status pending, and returns the cause if another attempt might do better.
func (v *visit) failClosed(ctx context.Context, record *Record, cause error) error {
	if record.Commit == "" {
		return cause
	}
	if _, harmless := errors.AsType[commentError](cause); harmless {
		return errors.Join(cause, v.Ledger.Keep(ctx, v.repository, *record))
	}
	record.Released, record.ReportDigest = false, ""
	why := "Quorate could not read this pull request, and will try again."
	refused := refusal.Public(cause)
	switch _, limited := errors.AsType[*forge.RateLimitError](cause); {
	case limited:
		return errors.Join(cause, v.Ledger.Keep(ctx, v.repository, *record))
	case errors.Is(cause, forge.ErrLagging):
		why = "Waiting for the forge to catch up with the last push."
	case errors.Is(cause, forge.ErrCutShort):
		t, err := v.Engine.Load(ctx, record.TaskID)
		if err != nil {
			return err
		}
		why, cause = "This is too large for the forge to list, so it cannot be judged. Split it.", nil
		record.Finished, record.TaskVersion = true, t.Version
	// The next sweep finds out whether an admin has mended it.
	case !refused.Code.IsFault():
		why, cause = refused.Message, nil
	}
	// The attempt may have failed for want of time.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 4*time.Second)
	defer cancel()
	var err error
	if status := v.status(record, forge.Pending, why); status != record.Status {
		err = v.post(ctx, record, status)
	}
	if err = errors.Join(err, v.Ledger.Keep(ctx, v.repository, *record)); err == nil && record.MayBeQueued {
		err = v.publishQueue(ctx)
	}
	return errors.Join(cause, err)
}

// abandon is for a pull request that has been deleted. If the status cannot be posted, it may be the token's access that has gone.
func (v *visit) abandon(ctx context.Context, record *Record) error {
	if record.Commit == "" {
		return v.Ledger.Forget(ctx, v.repository, record.Number)
	}
	record.Released = false
	if err := v.post(ctx, record, v.status(record, forge.Pending, "The pull request is gone.")); err != nil {
		return errors.Join(err, v.Ledger.Keep(ctx, v.repository, *record))
	}
	t, err := v.Engine.Load(ctx, record.TaskID)
	if err == nil && t.PullRequest != nil {
		gone := task.FollowPullRequest{Proposal: t.PullRequest.Proposal}
		gone.State = task.Closed
		_, err = v.Engine.Maintain(ctx, t.ID, gone)
	}
	if err != nil {
		return err
	}
	return v.Ledger.Forget(ctx, v.repository, record.Number)
}
