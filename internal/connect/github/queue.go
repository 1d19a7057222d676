package github

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
	"time"

	"quorate/internal/forge"
)

// queueBranches starts the name of each branch that a merge queue makes. The base and "/pr-NUMBER-COMMIT" follow.
const queueBranches = "refs/heads/gh-readonly-queue/"

// queueQuery is GraphQL, since the REST API does not say what a queue holds.
const queueQuery = `query($owner: String!, $name: String!, $base: String!) {
  repository(owner: $owner, name: $name) { mergeQueue(branch: $base) { entries(first: 100) {
    nodes { position headCommit { oid } pullRequest { number headRefOid } }
  } } }
}`

type queueEntry struct {
	Position    int
	HeadCommit  struct{ OID string }
	PullRequest struct {
		Number     int
		HeadRefOID string
	}
}

// MergeQueue implements forge.Forge. A branch's name says only which queue to ask, since it proves nothing.
func (f *Forge) MergeQueue(ctx context.Context, repository string) ([]forge.MergeGroup, error) {
	return in(ctx, f, repository, "read the merge queue", func(r repo) (groups []forge.MergeGroup, err error) {
		branches, _, err := r.Git.ListMatchingRefs(ctx, r.owner, r.name, queueBranches)
		// GitHub answers so for a repository that has no commit.
		if err != nil && statusOf(err) != http.StatusConflict {
			return nil, err
		}
		bases := map[string]bool{}
		for _, branch := range branches {
			bases[path.Dir(strings.TrimPrefix(branch.GetRef(), queueBranches))] = true
		}
		for _, base := range slices.Sorted(maps.Keys(bases)) {
			entries, err := f.queueEntries(ctx, r, base)
			if err != nil {
				return nil, err
			}
			heads := map[int]string{}
			for _, entry := range entries {
				if heads[entry.PullRequest.Number] = entry.PullRequest.HeadRefOID; entry.HeadCommit.OID != "" {
					groups = append(groups, forge.MergeGroup{Commit: entry.HeadCommit.OID, Base: base, Heads: maps.Clone(heads)})
				}
			}
		}
		return groups, nil
	})
}

// queueEntries returns the first hundred, which is the most that a queue makes commits for.
func (f *Forge) queueEntries(ctx context.Context, r repo, base string) ([]queueEntry, error) {
	query := map[string]any{"query": queueQuery, "variables": map[string]string{"owner": r.owner, "name": r.name, "base": base}}
	request, err := r.NewRequest(ctx, http.MethodPost, strings.TrimSuffix(f.api.String(), "v3/")+"graphql", query)
	if err != nil {
		return nil, err
	}
	var answer struct {
		Data struct {
			Repository struct {
				MergeQueue struct{ Entries struct{ Nodes []queueEntry } }
			}
		}
		Errors []struct{ Type string }
	}
	switch response, err := r.Do(request, &answer); {
	case err != nil:
		return nil, err
	case len(answer.Errors) > 0 && strings.HasPrefix(answer.Errors[0].Type, "RATE_LIMIT"):
		return nil, &forge.RateLimitError{Until: time.Now().Add(max(time.Until(response.Rate.Reset.Time), defaultWait))}
	case len(answer.Errors) > 0:
		return nil, errors.New("GitHub refused the query; check the permission to read merge queues")
	}
	entries := answer.Data.Repository.MergeQueue.Entries.Nodes
	slices.SortFunc(entries, func(a, b queueEntry) int { return a.Position - b.Position })
	return entries, nil
}
