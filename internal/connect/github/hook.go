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
	var event forge.HookBody
	if err := json.Unmarshal(body, &event); err != nil {
		return forge.Hint{}, fmt.Errorf("the body is not a GitHub event in JSON; set the webhook's content type to application/json: %w", err)
	}
	switch header(sdk.EventTypeHeader) {
	case "pull_request", "pull_request_review":
		return event.PullRequestHint(), nil
	case "merge_group":
		return forge.Hint{Repository: event.Repository.FullName, MergeQueue: true}, nil
	case "status":
		return event.StatusHint(), nil
	}
	return forge.Hint{}, nil
}
