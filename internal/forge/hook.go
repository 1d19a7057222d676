package forge

import "strings"

// HookBody is what Quorate reads of a webhook's JSON, which Gitea and GitHub spell alike.
type HookBody struct {
	Repository struct {
		FullName string `json:"full_name"`
	}
	PullRequest  struct{ Number int } `json:"pull_request"`
	SHA, Context string
}

// PullRequestHint points at the event's pull request. It is the zero Hint if the event names none.
func (b HookBody) PullRequestHint() Hint {
	if b.PullRequest.Number < 1 {
		return Hint{}
	}
	return Hint{Repository: b.Repository.FullName, Number: b.PullRequest.Number}
}

// StatusHint points at the commit of a status event. It is the zero Hint unless the status has one of Quorate's names.
func (b HookBody) StatusHint() Hint {
	if !strings.HasPrefix(strings.ToLower(b.Context), StatusPrefix) {
		return Hint{}
	}
	return Hint{Repository: b.Repository.FullName, Commit: b.SHA}
}

// Hint says where to look. Nothing else in a webhook is believed, since webhooks are lost, repeated and reordered.
type Hint struct {
	Repository string
	// Number is the pull request. With 0, the hint is about Commit or MergeQueue.
	Number int
	// Commit has had a status posted, with a name that starts with StatusPrefix.
	Commit string
	// MergeQueue means that a queue of the repository has changed.
	MergeQueue bool
}
