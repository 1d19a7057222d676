package pullrequest

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"quorate/internal/api"
	"quorate/internal/api/view"
	"quorate/internal/base/limits"
	"quorate/internal/forge"
	"quorate/internal/policy"
	"quorate/internal/task"
)

const (
	maxReasonBytes = 4000
	// maxSectionBytes keeps the findings, the requirements and the verdicts together within a comment.
	maxSectionBytes = forge.MaxCommentBytes / 4
)

// report is what the forge is told of a task.
type report struct {
	State                forge.StatusState
	Description, Comment string
}

func (r *Reconciler) report(ctx context.Context, t task.Task) (report, error) {
	if t.PullRequest == nil {
		return report{State: forge.Pending, Description: "The review starts when the pull request is open and ready."}, nil
	}
	verdicts, err := r.Engine.Verdicts(ctx, t)
	snapshot := view.Snapshot(t, view.Viewer{Now: t.UpdatedAt})
	// Who has claimed which run changes often, and means nothing on the forge.
	snapshot.Findings = slices.DeleteFunc(snapshot.Findings, view.IsRoutine)
	state, description := summary(t, snapshot)
	return report{state, description, comment(t, description, snapshot, verdicts, r.link(t.ID))}, err
}

func summary(t task.Task, snapshot api.Snapshot) (forge.StatusState, string) {
	p, description := t.PullRequest, fmt.Sprintf("It is at step %q.", t.StepID)
	if len(snapshot.Findings) > 0 {
		description = strings.Replace(snapshot.Findings[0].Message, fmt.Sprintf("Revision %q", t.Submission.Revision), "It", 1)
	}
	switch {
	case t.Releases(p.Commit, p.Base):
		return forge.Success, description
	case p.State == task.Draft:
		return forge.Pending, "It is a draft. The review goes on when it is ready."
	case p.State == task.Closed:
		return forge.Pending, "The pull request was closed."
	case t.Ended() || len(t.Review.RejectedBy) > 0:
		return forge.Failure, description
	default:
		return forge.Pending, description
	}
}

// comment writes Markdown in which whatever came from a user is inert.
func comment(t task.Task, description string, snapshot api.Snapshot, verdicts []api.Decision, link string) string {
	p := t.PullRequest
	notes := []string{plain(description) + "\n\n"}
	for _, finding := range snapshot.Findings[min(1, len(snapshot.Findings)):] {
		notes = append(notes, plain(finding.Message)+"\n\n")
	}
	if p.UnknownAuthor && !t.Ended() {
		notes = append(notes, "Someone whom Quorate does not know had a hand in this, so only people with a login on this forge can approve it.\n\n")
	}
	if len(p.IgnoredLogins) > 0 {
		notes = append(notes, "Reviews by "+plain(strings.Join(p.IgnoredLogins, ", "))+" count for nothing, since no person in Quorate has that login. Once an admin has set it, review again.\n\n")
	}
	var rows, reasons []string
	if len(snapshot.Requirements) > 0 {
		rows = append(requirementRows([]string{"| Requirement | State | Approved by | Why |\n|---|---|---|---|\n"}, "", snapshot.Requirements), "\n")
	}
	for _, verdict := range verdicts {
		reasons = append(reasons, reason(verdict))
	}
	return fmt.Sprintf("%s\n### Quorate: commit `%.12s`\n\n%s%s%s[Open the task](<%s>) `%s`\n",
		forge.CommentMarker, t.Submission.Revision, section(notes), section(rows), section(reasons), link, t.ID)
}

func section(parts []string) string {
	var text strings.Builder
	for _, part := range parts {
		if text.Len()+len(part) > maxSectionBytes {
			return text.String() + "\nThe task has the rest.\n\n"
		}
		text.WriteString(part)
	}
	return text.String()
}

func requirementRows(rows []string, within string, requirements []api.Requirement) []string {
	for _, r := range requirements {
		state := string(r.State)
		if r.State == api.Pending {
			state = fmt.Sprintf("pending: %d of %d", r.ReceivedCount, r.RequiredCount)
		}
		rows = append(rows, fmt.Sprintf("| %s | %s | %s | %s |\n", plain(within+r.Name), state, plain(strings.Join(r.ApprovedBy, ", ")), plain(r.Why)))
		rows = requirementRows(rows, within+r.Name+" / ", slices.Concat(r.AllOf, r.AnyOf))
	}
	return rows
}

func reason(verdict api.Decision) string {
	said := map[policy.Stance]string{policy.Approve: "approved", policy.Reject: "asked for changes"}[policy.StanceOf(verdict.Decision)]
	line := fmt.Sprintf("**%s** %s", plain(verdict.DeciderID), cmp.Or(said, "took no side"))
	if !verdict.Counted {
		line += " (not counted)"
	}
	text := limits.Shorten(strings.TrimSpace(verdict.Comment), maxReasonBytes)
	if verdict.DeciderType != api.TypeOf(policy.Agent(verdict.DeciderID)) || text == "" {
		return line + ".\n\n"
	}
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fmt.Sprintf("%s:\n\n%stext\n%s\n%s\n\n", line, fence, strings.ReplaceAll(text, "\x00", ""), fence)
}

// plain makes a text one line that has no markup, and mentions no person or issue. Forges look for mentions after they have read the escapes.
func plain(text string) string {
	var inert strings.Builder
	for _, r := range text {
		switch {
		case !unicode.IsPrint(r):
			inert.WriteByte(' ')
		case strings.ContainsRune("@#!", r):
			inert.WriteString(`\` + string(r) + "\u200b")
		case strings.ContainsRune("\\`*_[]<>|~&$:", r):
			inert.WriteString(`\` + string(r))
		default:
			inert.WriteRune(r)
		}
	}
	return inert.String()
}
