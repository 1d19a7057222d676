package pullrequest

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"quorate/internal/forge"
	"quorate/internal/task"
)

// publish writes the status, and then the comment.
func (v *visit) publish(ctx context.Context, pr forge.PullRequest, t task.Task, record *Record) error {
	report, err := v.report(ctx, t)
	if err != nil {
		return err
	}
	if err := v.publishStatus(ctx, pr, t, report, record); err != nil {
		return err
	}
	if record.MayBeQueued {
		if err := v.Ledger.Keep(ctx, v.repository, *record); err != nil {
			return err
		}
		if err := v.publishQueue(ctx); err != nil {
			return err
		}
		record.MayBeQueued = record.Status.State == forge.Success
	}
	if comment := digest(report.Comment); report.Comment != "" && comment != record.CommentDigest {
		id, err := v.Forge.SetComment(ctx, pr, record.CommentID, report.Comment)
		if err != nil {
			return commentError{err}
		}
		record.CommentID, record.CommentDigest = id, comment
	}
	record.ReportDigest = digest(report)
	return nil
}

// commentError is a failure that casts no doubt on the status.
type commentError struct{ error }

func (e commentError) Unwrap() error { return e.error }

// publishStatus posts what holds for every open pull request with this head and base, since a status belongs to the commit.
func (v *visit) publishStatus(ctx context.Context, pr forge.PullRequest, t task.Task, own report, record *Record) error {
	status := v.status(record, own.State, own.Description)
	if own.State == forge.Success && !t.Releases(pr.Head, pr.Base) {
		status = v.status(record, forge.Pending, "Another commit was released.")
	}
	var others []forge.PullRequest
	if pr.State != forge.Open || status.State == forge.Success {
		open, err := v.Forge.OpenPullRequests(ctx, v.repository)
		if err != nil {
			return err
		}
		others = slices.DeleteFunc(open, func(other forge.PullRequest) bool {
			return other.ID == pr.ID || other.Head != pr.Head || !sameStatus(other.Base, pr.Base)
		})
	}
	// Each of them must word a success alike, or each would keep overwriting the others' status.
	if len(others) > 0 {
		status.State, status.Description, status.URL = forge.Success, "Every open pull request with this commit is released.", v.PublicURL+"/"
	}
	for _, other := range others {
		if status.State != forge.Success {
			break
		}
		released, err := v.released(ctx, other.Number, other.Head, other.Base)
		if err != nil {
			return err
		}
		if !released || other.Draft {
			status = v.status(&Record{TaskID: v.taskID(other), Base: pr.Base}, forge.Pending, fmt.Sprintf("Pull request %d has this commit too, and is not released.", other.Number))
		}
	}

	record.Released = pr.State == forge.Open && t.Releases(pr.Head, pr.Base)
	if status == record.Status {
		if present, err := v.Forge.Status(ctx, v.repository, record.Commit, status.Name); err != nil || present == status {
			return err
		}
	}
	return v.post(ctx, record, status)
}

// sameStatus reports whether two bases may share a status, as on GitHub do those whose names differ only by case.
func sameStatus(base, other string) bool { return strings.EqualFold(base, other) }

// released reports whether another pull request's task releases a commit, and nothing was amiss when that was last read.
func (v *visit) released(ctx context.Context, number int, commit, base string) (bool, error) {
	record, err := v.Ledger.Record(ctx, v.repository, number)
	if err != nil || !record.Released || record.Commit != commit || record.Base != base {
		return false, err
	}
	t, err := v.Engine.Load(ctx, record.TaskID)
	return err == nil && t.Releases(commit, base), err
}

func (v *visit) post(ctx context.Context, record *Record, status forge.Status) error {
	// A request that fails may have landed.
	if record.Status = (forge.Status{}); status.State == forge.Success {
		record.MayBeQueued = true
		if err := v.Ledger.Keep(ctx, v.repository, *record); err != nil {
			return err
		}
	}
	if err := v.Forge.SetStatus(ctx, v.repository, record.Commit, status); err != nil {
		return err
	}
	record.Status, record.PostedAt = status, v.now()
	return nil
}

func (r *Reconciler) status(record *Record, state forge.StatusState, description string) forge.Status {
	return forge.Status{Name: forge.StatusPrefix + record.Base, State: state, Description: oneLine(description), URL: r.link(record.TaskID)}
}

func (r *Reconciler) link(taskID string) string {
	return r.PublicURL + "/#/tasks/" + url.PathEscape(taskID)
}

// oneLine fits a text to a status.
func oneLine(text string) string {
	line := []rune(strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) || r > 0xFFFF }), " "))
	if len(line) > forge.MaxDescriptionChars {
		line = append(line[:forge.MaxDescriptionChars-1], '…')
	}
	return string(line)
}

// restoreStatus puts right a status that is not the last that Quorate posted.
func (v *visit) restoreStatus(ctx context.Context, commit string) error {
	records, err := v.Ledger.Records(ctx, v.repository)
	if err != nil {
		return err
	}
	if records = slices.DeleteFunc(records, func(r Record) bool { return r.Commit != commit }); len(records) == 0 {
		return v.publishQueue(ctx)
	}
	slices.SortFunc(records, func(a, b Record) int {
		return cmp.Or(cmp.Compare(strings.ToLower(a.Base), strings.ToLower(b.Base)), b.PostedAt.Compare(a.PostedAt))
	})
	for _, latest := range slices.CompactFunc(records, func(a, b Record) bool { return sameStatus(a.Base, b.Base) }) {
		present, err := v.Forge.Status(ctx, v.repository, commit, forge.StatusPrefix+latest.Base)
		if err == nil && present != latest.Status {
			latest.Status = forge.Status{}
			err = v.reconcile(ctx, &latest)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// publishQueue gives each commit of a merge queue a success if every pull request in it is released, at the head that it has there.
func (v *visit) publishQueue(ctx context.Context) error {
	groups, err := v.Forge.MergeQueue(ctx, v.repository)
	if err != nil {
		return err
	}
	for _, group := range groups {
		status := forge.Status{Name: forge.StatusPrefix + group.Base, State: forge.Pending, Description: "It holds a pull request that is not released.", URL: v.PublicURL + "/"}
		all := len(group.Heads) > 0
		for number, head := range group.Heads {
			released, err := v.released(ctx, number, head, group.Base)
			if err != nil {
				return err
			}
			all = all && released
		}
		if all {
			status.State, status.Description = forge.Success, "Every pull request in it is released."
		}
		present, err := v.Forge.Status(ctx, v.repository, group.Commit, status.Name)
		if err == nil && present != status {
			err = v.Forge.SetStatus(ctx, v.repository, group.Commit, status)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
