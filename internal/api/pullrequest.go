package api

// PullRequest is the pull request that a task gates, as its forge last showed it.
type PullRequest struct {
	Forge      string `json:"forge" doc:"Its name in the settings file."`
	Repository string `json:"repository"`
	Number     int    `json:"number"`
	URL        string `json:"url"`
	State      string `json:"state" enum:"ready,draft,closed,merged"`
	Commit     string `json:"commit" doc:"Its head."`
	Branch     string `json:"branch"`
	Base       string `json:"base" doc:"The branch that it would be merged into."`
	Fork       bool   `json:"fork" doc:"Its branch is in another repository."`

	UnknownAuthor bool     `json:"unknown_author" doc:"Someone unknown had a hand in it, so a person needs a login on the forge to approve."`
	IgnoredLogins []string `json:"ignored_logins" doc:"Those whose review of this commit counts for nothing, since they are no known person."`
}
