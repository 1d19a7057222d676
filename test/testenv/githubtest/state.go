package githubtest

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// The logins of the token's user and of the App.
const (
	TokenLogin = "quorate-bot"
	AppLogin   = "quorate[bot]"
)

// State is all that the server holds. Objects are in GitHub's form, less the fields that do not matter.
type State struct {
	// Logins are the accounts. Each one's id is its place, from 1.
	Logins []string
	// Teams maps "organization/team" to logins.
	Teams map[string][]string
	// Files are those of every base branch, by path.
	Files        map[string]string
	PullRequests []*PullRequest
	// Queue has the pull requests in main's merge queue, in order.
	Queue []*PullRequest
	// Statuses are by commit, oldest first.
	Statuses map[string][]Object

	InstallationID int
	Permissions    Object
	// HookConfig, HookEvents and LastDelivery are of the App's webhook, and of the repository's.
	HookConfig   Object
	HookEvents   []string
	LastDelivery int
	// Rules and Protection are main's.
	Rules      []Object
	Protection Object

	ids int
	now time.Time
}

// PullRequest has the branch "change-NUMBER".
type PullRequest struct {
	Number             int
	Author, Head, Base string
	Draft, Closed      bool
	Merged             bool
	// Fork is the repository of its branch, if that is another. The account cannot see into it.
	Fork   string
	Labels []string
	// Activity is newest first.
	Files, Commits, Activity, Reviews, LineComments, Events, Comments []Object

	createdAt, updatedAt string
}

func newState() State {
	return State{
		Logins: []string{TokenLogin, AppLogin, "web-flow"}, Teams: map[string][]string{}, Files: map[string]string{}, Statuses: map[string][]Object{},
		InstallationID: 1, Permissions: Object{"statuses": "write", "pull_requests": "write", "contents": "read", "members": "read"},
		HookConfig: Object{}, now: time.Now(),
	}
}

func (s *State) installationToken() string { return fmt.Sprint("installation-", s.InstallationID) }

func (s *State) nextID() int { s.ids++; return s.ids }

// tick moves the server's clock on by a second, which is as fine as GitHub's.
func (s *State) tick() string {
	s.now = s.now.Add(time.Second)
	return s.now.UTC().Format(time.RFC3339)
}

// User returns an account, which it makes if need be.
func (s *State) User(login string) Object {
	if !slices.Contains(s.Logins, login) {
		s.Logins = append(s.Logins, login)
	}
	return Object{"id": slices.Index(s.Logins, login) + 1, "login": login}
}

// Open pushes a commit to a new branch, and opens a pull request into main.
func (s *State) Open(author string, paths ...string) *PullRequest {
	pr := &PullRequest{Number: len(s.PullRequests) + 1, Author: author, Base: "main"}
	s.PullRequests = append(s.PullRequests, pr)
	s.Push(pr, author, paths...)
	pr.createdAt = s.tick()
	return pr
}

// Push adds a commit that adds files.
func (s *State) Push(pr *PullRequest, login string, paths ...string) {
	pr.Head, pr.updatedAt = fmt.Sprintf("%040x", s.nextID()), s.tick()
	for _, path := range paths {
		pr.Files = append(pr.Files, Object{"filename": path, "status": "added"})
	}
	pr.Commits = append(pr.Commits, Object{"sha": pr.Head, "author": s.User(login), "committer": s.User(login)})
	pr.Activity = slices.Insert(pr.Activity, 0, Object{"after": pr.Head, "timestamp": pr.updatedAt, "activity_type": "push", "actor": s.User(login)})
}

// Review adds one of the head, in a state such as APPROVED.
func (s *State) Review(pr *PullRequest, login, state string) Object {
	pr.updatedAt = s.tick()
	review := Object{"id": s.nextID(), "user": s.User(login), "state": state, "commit_id": pr.Head, "body": "Read it.", "submitted_at": pr.updatedAt}
	pr.Reviews = append(pr.Reviews, review)
	return review
}

// Note adds an event, such as "reopened", to a pull request's history.
func (s *State) Note(pr *PullRequest, event string) {
	pr.updatedAt = s.tick()
	pr.Events = append(pr.Events, Object{"event": event, "created_at": pr.updatedAt})
}

// Comment adds one.
func (s *State) Comment(pr *PullRequest, login, body string) Object {
	comment := Object{"id": s.nextID(), "user": s.User(login), "body": body}
	pr.Comments = append(pr.Comments, comment)
	return comment
}

// QueueCommit is what the merge queue makes for a pull request.
func (pr *PullRequest) QueueCommit() string { return "f" + pr.Head[1:] }

// Latest returns a commit's last status of each name.
func (s *State) Latest(commit string) (latest []Object) {
	for _, status := range s.Statuses[commit] {
		same := func(other Object) bool {
			return strings.EqualFold(other["context"].(string), status["context"].(string))
		}
		latest = append(slices.DeleteFunc(latest, same), status)
	}
	return latest
}
