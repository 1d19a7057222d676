package githubtest

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"
	"unicode/utf8"
)

const baseCommit = "ba5eba5eba5eba5eba5eba5eba5eba5eba5eba5e"

// answer returns an operation's reply, or the status of a refusal.
func (s *State) answer(id string, r request) any {
	if owner := r.PathValue("owner"); owner != "" && !strings.EqualFold(owner+"/"+r.PathValue("repo"), Repository) {
		return http.StatusNotFound
	}
	if number := cmp.Or(r.PathValue("pull_number"), r.PathValue("issue_number")); number != "" {
		if pr := s.find(func(pr *PullRequest) bool { return fmt.Sprint(pr.Number) == number }); pr != nil {
			return s.answerAbout(pr, id, r)
		}
		return http.StatusNotFound
	}
	switch installation := (Object{"id": s.InstallationID, "account": s.User("acme"), "target_type": "Organization", "permissions": s.Permissions, "events": append([]string{}, s.HookEvents...)}); id {
	case "apps/get-authenticated":
		return Object{"id": AppID, "slug": "quorate"}
	case "apps/get-repo-installation":
		return installation
	case "apps/list-installations":
		return r.page([]Object{installation})
	case "apps/create-installation-access-token":
		if r.PathValue("installation_id") != fmt.Sprint(s.InstallationID) {
			return http.StatusNotFound
		}
		return Object{"token": s.installationToken(), "expires_at": time.Now().Add(time.Hour).UTC().Format(time.RFC3339)}
	case "apps/list-repos-accessible-to-installation":
		return only(AppLogin, r, Object{"total_count": 1, "repositories": r.page([]Object{s.repository(Repository)})})
	case "repos/list-for-authenticated-user":
		return only(TokenLogin, r, r.page([]Object{s.repository(Repository)}))
	case "users/get-authenticated":
		return only(TokenLogin, r, s.User(TokenLogin))
	case "users/get-by-username":
		if at := slices.IndexFunc(s.Logins, func(login string) bool { return strings.EqualFold(login, r.PathValue("username")) }); at >= 0 {
			return s.User(s.Logins[at])
		}
	case "teams/list-members-in-org":
		if logins, exists := s.Teams[r.PathValue("org")+"/"+r.PathValue("team_slug")]; exists {
			return r.page(each(logins, s.User))
		}

	case "apps/get-webhook-config-for-app":
		return s.HookConfig
	case "apps/list-webhook-deliveries":
		return []Object{{"status_code": s.LastDelivery}}
	case "repos/list-webhooks":
		return r.page([]Object{{"active": true, "config": s.HookConfig, "events": installation["events"], "last_response": Object{"code": s.LastDelivery}}})
	case "repos/get":
		repository := s.repository(Repository)
		repository["permissions"] = Object{"push": s.Permissions["statuses"] == "write"}
		return repository
	case "repos/get-branch-rules":
		return r.page(s.Rules)
	case "repos/get-branch":
		return Object{"name": "main", "protected": s.Protection != nil, "protection": s.Protection}
	case "repos/get-content":
		if content, exists := s.Files[r.PathValue("path")]; len(content) > 1<<20 {
			return Object{"type": "file", "encoding": "none", "content": ""}
		} else if exists {
			return Object{"type": "file", "encoding": "base64", "content": base64.StdEncoding.EncodeToString([]byte(content))}
		}

	case "pulls/list":
		listed := slices.DeleteFunc(slices.Clone(s.PullRequests), func(pr *PullRequest) bool { return pr.Closed && r.FormValue("state") != "all" })
		if r.FormValue("sort") == "updated" {
			slices.SortFunc(listed, func(a, b *PullRequest) int { return strings.Compare(b.updatedAt, a.updatedAt) })
		}
		return r.page(each(listed, s.pullRequest))
	case "repos/compare-commits":
		for _, pr := range s.PullRequests {
			if at := slices.IndexFunc(pr.Commits, func(c Object) bool { return r.PathValue("basehead") == fmt.Sprint(baseCommit, "...", c["sha"]) }); at >= 0 {
				return Object{"total_commits": at + 1, "commits": r.page(pr.Commits[:at+1]), "files": pr.Files[:min(len(pr.Files), 300)]}
			}
		}
	case "repos/list-activities":
		if pr := s.find(func(pr *PullRequest) bool { return r.FormValue("ref") == fmt.Sprint("refs/heads/change-", pr.Number) }); pr != nil {
			return r.page(pr.Activity)
		}
	case "issues/update-comment":
		for _, pr := range s.PullRequests {
			if at := slices.IndexFunc(pr.Comments, func(c Object) bool { return fmt.Sprint(c["id"]) == r.PathValue("comment_id") }); at >= 0 {
				pr.Comments[at]["body"] = r.body["body"]
				return pr.Comments[at]
			}
		}
	case "repos/get-combined-status-for-ref":
		return Object{"statuses": r.page(s.Latest(r.PathValue("ref")))}
	case "repos/create-commit-status":
		if text, _ := r.body["description"].(string); utf8.RuneCountInString(text) > 140 || strings.ContainsFunc(text, func(r rune) bool { return r > 0xFFFF }) {
			return http.StatusUnprocessableEntity
		}
		s.Statuses[r.PathValue("sha")] = append(s.Statuses[r.PathValue("sha")], r.body)
		return r.body

	case "git/list-matching-refs":
		branches := each(s.Queue, func(pr *PullRequest) Object {
			return Object{"ref": fmt.Sprintf("refs/heads/gh-readonly-queue/main/pr-%d-%s", pr.Number, baseCommit), "object": Object{"sha": pr.QueueCommit()}}
		})
		return slices.DeleteFunc(branches, func(b Object) bool { return !strings.HasPrefix(b["ref"].(string), "refs/"+r.PathValue("ref")) })
	case "graphql":
		if r.body["variables"].(Object)["base"] != "main" {
			return Object{"data": Object{"repository": Object{"mergeQueue": nil}}}
		}
		return Object{"data": Object{"repository": Object{"mergeQueue": Object{"entries": Object{"nodes": each(s.Queue, func(pr *PullRequest) Object {
			return Object{"position": slices.Index(s.Queue, pr) + 1, "headCommit": Object{"oid": pr.QueueCommit()}, "pullRequest": Object{"number": pr.Number, "headRefOid": pr.Head}}
		})}}}}}
	}
	return http.StatusNotFound
}

func (s *State) answerAbout(pr *PullRequest, id string, r request) any {
	switch id {
	case "pulls/get":
		whole := s.pullRequest(pr)
		whole["changed_files"] = len(pr.Files)
		return whole
	case "pulls/list-files":
		return r.page(pr.Files[:min(len(pr.Files), 3000)])
	case "pulls/list-reviews":
		return r.page(pr.Reviews)
	case "pulls/list-review-comments":
		return r.page(pr.LineComments)
	case "issues/list-events":
		return r.page(pr.Events)
	case "issues/list-comments":
		return r.page(pr.Comments)
	case "issues/create-comment":
		return s.Comment(pr, r.login, r.body["body"].(string))
	}
	return http.StatusNotFound
}

func (s *State) find(match func(*PullRequest) bool) *PullRequest {
	if at := slices.IndexFunc(s.PullRequests, match); at >= 0 {
		return s.PullRequests[at]
	}
	return nil
}

func (s *State) repository(fullName string) Object {
	owner, name, _ := strings.Cut(fullName, "/")
	return Object{"id": s.User(owner)["id"], "full_name": fullName, "name": name, "owner": s.User(owner), "default_branch": "main"}
}

func (s *State) pullRequest(pr *PullRequest) Object {
	shown := Object{
		"id": 1000 + pr.Number, "number": pr.Number, "state": "open", "draft": pr.Draft, "user": s.User(pr.Author),
		"title": "A change", "body": "Why.", "html_url": fmt.Sprintf("https://github.example.com/%s/pull/%d", Repository, pr.Number),
		"created_at": pr.createdAt, "updated_at": pr.updatedAt, "labels": each(pr.Labels, func(name string) Object { return Object{"name": name} }),
		"head": Object{"sha": pr.Head, "ref": fmt.Sprint("change-", pr.Number), "repo": s.repository(cmp.Or(pr.Fork, Repository))},
		"base": Object{"sha": baseCommit, "ref": pr.Base, "repo": s.repository(Repository)},
	}
	if pr.Closed {
		shown["state"] = "closed"
	}
	if pr.Merged {
		shown["merged_at"] = pr.updatedAt
	}
	return shown
}

// only refuses an operation to the other kind of account.
func only(login string, r request, reply any) any {
	if r.login != login {
		return http.StatusForbidden
	}
	return reply
}

func each[T any](items []T, show func(T) Object) []Object {
	shown := make([]Object, len(items))
	for i, item := range items {
		shown[i] = show(item)
	}
	return shown
}
