package pullrequest

import (
	"context"
	"maps"
	"slices"
	"strings"

	"quorate/internal/followup/outbox"
)

// sweep asks for a look at each gated repository.
func (r *Reconciler) sweep(ctx context.Context) (messages []outbox.Message, err error) {
	repositories, err := r.repositories(ctx)
	for _, name := range repositories {
		messages = append(messages, r.message(job{Repository: name, Swept: true}))
	}
	return messages, err
}

// repositories returns those that are gated. If the forge cannot list its own, it still returns those that the settings name in full.
func (r *Reconciler) repositories(ctx context.Context) (_ []string, err error) {
	repositories, patterned := map[string]bool{}, false
	for name := range r.Workflows {
		if strings.ContainsAny(name, `*?[\`) {
			patterned = true
		} else {
			repositories[strings.ToLower(name)] = true
		}
	}
	if patterned {
		var all []string
		all, err = r.Forge.Repositories(ctx)
		for _, name := range all {
			if r.workflowOf(name) != "" {
				repositories[strings.ToLower(name)] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(repositories)), err
}
