package notice

import (
	"fmt"
	"slices"
	"strings"

	"quorate/internal/policy"
	"quorate/internal/task"
)

// news is one thing to tell, and whom it is for.
type news struct {
	topic    Topic
	headline string
	// detail is what the task's findings do not say, and comment someone's own words.
	detail, comment string
	people          []policy.Participant
	groups          []string
}

// asks reports whether it is only for those whose verdict could still move the task.
func (n news) asks() bool { return n.topic == Awaited || n.topic == Reminded || n.topic == Escalated }

// newsOf returns what a cause still has to tell of a task as it now stands, in the order of Topics.
func (c cause) newsOf(t task.Task, status task.Status) (all []news) {
	listings := t.Listings()
	awaited := news{topic: Awaited, headline: "Review needed"}
	for _, listing := range c.Awaited {
		// A listing's rank is the start of its round, so one that has left, or is of an earlier round, is not found.
		switch {
		case !slices.Contains(listings, listing):
		case listing.List.Kind == task.AwaitGroup:
			awaited.groups = append(awaited.groups, listing.List.Owner)
		default:
			awaited.people = append(awaited.people, policy.Person(listing.List.Owner))
		}
	}
	all = append(all, awaited)
	for _, event := range c.Events {
		if n := c.newsIn(event, t, status); n.topic != "" {
			all = append(all, n)
		}
	}
	all = slices.DeleteFunc(all, func(n news) bool { return n.asks() && t.Queued() })
	slices.SortStableFunc(all, func(a, b news) int { return slices.Index(Topics, a.topic) - slices.Index(Topics, b.topic) })
	return all
}

// newsIn returns the zero news if an event has none, or has been overtaken.
func (c cause) newsIn(event task.Event, t task.Task, status task.Status) news {
	// Nobody is told of their own action.
	authors := slices.DeleteFunc(slices.Clone(t.Authors), func(p policy.Participant) bool { return p == c.Actor })
	switch action := event.Action; {
	case action == task.DecisionRecorded:
		return news{topic: Rejected, headline: "Changes requested", detail: c.Actor.ID + " requested changes.", comment: event.Comment, people: authors}
	case action == task.TaskMoved && isSentBack(t, event):
		return news{topic: Rejected, headline: "Sent back", detail: c.Actor.ID + " sent it back.", comment: event.Reason, people: authors}
	case action == task.TaskEnded && event.Outcome == task.OutcomeRejected:
		return news{topic: Rejected, headline: "Rejected", people: authors}
	case action == task.TaskEnded && event.Outcome == task.OutcomeOverridden:
		return news{topic: Released, headline: "Released by override", people: authors}
	case action == task.TaskEnded:
		return news{topic: Released, headline: "Released", people: authors}
	case event.Round != t.Round:
		return news{}
	case action == task.TaskAdmitted:
		n := news{topic: Awaited, headline: "Review needed", groups: status.AwaitedGroups}
		for _, member := range status.Awaited {
			n.people = append(n.people, member.Participant)
		}
		return n
	case action == task.TaskReminded:
		return news{topic: Reminded, headline: "Review still needed", people: event.Asked, groups: event.Groups}
	case action == task.TaskEscalated:
		detail := fmt.Sprintf("The requirement %q has waited too long, so more people may now meet it.", event.Requirement)
		return news{topic: Escalated, headline: "Escalated", detail: detail, people: event.Asked, groups: event.Groups}
	case action == task.TaskStuck && slices.Contains(t.Alerts, event.Reason):
		return news{topic: Trouble, headline: "Stuck"}
	case action == task.TaskNeedsAttention && slices.Contains(t.Alerts, event.Reason):
		return news{topic: Trouble, headline: "Needs attention"}
	}
	return news{}
}

func isSentBack(t task.Task, move task.Event) bool {
	from := t.Workflow.Step(move.From)
	return from != nil && from.IsGate() && t.Workflow.Position(move.To) < t.Workflow.Position(move.From)
}

// Notice is what someone is told. All of it but Link may hold users' text, which must stay text.
type Notice struct {
	// Subject is one line, which ends with the task's title.
	Subject    string
	Paragraphs []string
	// Link is empty in a test.
	Link string
}

// write words one notice of all that concerns its reader.
func write(all []news, title string, findings []string, link string) Notice {
	notice := Notice{Subject: all[0].headline + ": " + strings.Join(strings.Fields(title), " "), Link: link}
	for _, n := range all {
		if n.detail != "" {
			notice.Paragraphs = append(notice.Paragraphs, n.detail)
		}
		// A comment is marked off line by line, so that it cannot pass for Quorate's own words.
		if lines := strings.FieldsFunc(n.comment, isLineBreak); len(lines) > 0 {
			notice.Paragraphs = append(notice.Paragraphs, "> "+strings.Join(lines, "\n> "))
		}
	}
	notice.Paragraphs = append(notice.Paragraphs, findings...)
	return notice
}

func isLineBreak(r rune) bool { return strings.ContainsRune("\n\r\v\f\u0085\u2028\u2029", r) }
