package forge

const (
	// StatusPrefix and the base branch make the name of a status.
	StatusPrefix = "quorate/"
	// MaxDescriptionChars is GitHub's limit, which also refuses characters of four bytes.
	MaxDescriptionChars = 140

	// CommentMarker starts Quorate's comment. Forges do not show it.
	CommentMarker = "<!-- quorate -->"
	// MaxCommentBytes is within GitHub's limit.
	MaxCommentBytes = 60_000
)

// Status is a commit status, which branch protection can require by its Name.
type Status struct {
	Name             string
	State            StatusState
	Description, URL string
}

// StatusState is one of these when Quorate posts it. One that is read back may be any word that the forge has.
type StatusState string

const (
	Pending StatusState = "pending"
	Success StatusState = "success"
	Failure StatusState = "failure"
)
