package github

import (
	"encoding/json"
	"fmt"
	"strings"

	sdk "github.com/google/go-github/v94/github"

	"quorate/internal/forge"
)

// ReadHook implements forge.Forge.
func (f *Forge) ReadHook(header func(string) string, body []byte) (forge.Hint, error) {
	// The client would take an empty secret, and a signature by SHA-1.
	secret, signature := f.config.WebhookSecret, header(sdk.SHA256SignatureHeader)
	if secret == "" || !strings.HasPrefix(signature, "sha256=") || sdk.ValidateSignature(signature, body, []byte(secret)) != nil {
		return forge.Hint{}, forge.ErrUnsigned
	}
	var event struct {
		Repository struct {
			FullName string `json:"full_name"`
		}
		PullRequest  struct{ Number int } `json:"pull_request"`
		SHA, Context string
	}
	if err := json.Unmarshal(body, &event); err != nil {
		return forge.Hint{}, fmt.Errorf("the body is not a GitHub event in JSON; set the webhook's content type to application/json: %w", err)
	}
	switch kind, repository := header(sdk.EventTypeHeader), event.Repository.FullName; {
	case (kind == "pull_request" || kind == "pull_request_review") && event.PullRequest.Number > 0:
		return forge.Hint{Repository: repository, Number: event.PullRequest.Number}, nil
	case kind == "merge_group":
		return forge.Hint{Repository: repository, MergeQueue: true}, nil
	case kind == "status" && strings.HasPrefix(strings.ToLower(event.Context), forge.StatusPrefix):
		return forge.Hint{Repository: repository, Commit: event.SHA}, nil
	}
	return forge.Hint{}, nil
}
