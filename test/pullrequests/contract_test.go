//go:build integration

package pullrequests

import (
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/connect/gitea"
	"quorate/internal/connect/github"
	"quorate/internal/forge"
	"quorate/test/binary"
	"quorate/test/harness"
	"quorate/test/testenv/giteatest"
	"quorate/test/testenv/githubtest"
)

// site is an adapter, and what users do on its forge. It has one pull request, by the author into main, which adds a.txt.
// The base has README.md, and the reviewer is the only member of the team "leads".
type site struct {
	forge.Forge
	repository, organization, author, reviewer string

	// rename pushes a commit that makes README.md into b.txt, and add one that adds files.
	rename, dismissFirst, retarget, reopen, close func()
	add                                           func(paths []string)
	// review takes APPROVED, CHANGES_REQUESTED or COMMENTED, and comments on the first line of a.txt with that word.
	review  func(state string)
	comment func(body string)
	// comments returns their texts.
	comments func() []string
}

func standIn(t *testing.T, config github.Config) site {
	server := githubtest.Start(t)
	config.URL = server.URL
	var pr *githubtest.PullRequest
	server.With(func(s *githubtest.State) {
		pr, s.Files["README.md"], s.Teams["acme/leads"] = s.Open("ada", "a.txt"), "# shop", []string{"mira"}
	})
	do := func(change func(*githubtest.State)) func() { return func() { server.With(change) } }
	return site{
		Forge: harness.Must(github.New(config))(t), repository: githubtest.Repository, organization: "acme", author: "ada", reviewer: "mira",
		rename: do(func(s *githubtest.State) {
			s.Push(pr, "mira")
			pr.Files = append(pr.Files, object{"filename": "b.txt", "previous_filename": "README.md", "status": "renamed"})
		}),
		dismissFirst: do(func(*githubtest.State) { pr.Reviews[0]["state"] = "DISMISSED" }),
		retarget:     do(func(s *githubtest.State) { pr.Base = "next"; s.Note(pr, "base_ref_changed") }),
		close:        do(func(*githubtest.State) { pr.Closed = true }),
		reopen:       do(func(s *githubtest.State) { pr.Closed = false; s.Note(pr, "reopened") }),
		add:          func(paths []string) { server.With(func(s *githubtest.State) { s.Push(pr, "ada", paths...) }) },
		review:       func(state string) { server.With(func(s *githubtest.State) { reviewWithALineComment(s, pr, state) }) },
		comment:      func(body string) { server.With(func(s *githubtest.State) { s.Comment(pr, "mira", body) }) },
		comments: func() (bodies []string) {
			server.With(func(*githubtest.State) {
				for _, comment := range pr.Comments {
					bodies = append(bodies, comment["body"].(string))
				}
			})
			return bodies
		},
	}
}

func reviewWithALineComment(s *githubtest.State, pr *githubtest.PullRequest, state string) {
	review := s.Review(pr, "mira", state)
	pr.LineComments = append(pr.LineComments, object{"pull_request_review_id": review["id"], "path": "a.txt", "original_line": 1, "side": "RIGHT", "body": state})
}

func realGitea(t *testing.T) site {
	server, organization := giteatest.Start(t), giteatest.Unique("acme")
	s := &shop{t: t, bot: server.NewUser(t, "quorate"), ada: server.NewUser(t, "ada"), mira: server.NewUser(t, "mira"), name: organization + "/shop"}
	s.path = "/repos/" + s.name
	s.mira.Do(t, "POST /orgs", object{"username": organization}, nil)
	s.mira.Do(t, "POST /orgs/"+organization+"/repos", object{"name": "shop", "auto_init": true}, nil)
	s.mira.Do(t, "POST "+s.path+"/branches", object{"new_branch_name": "next"}, nil)
	s.grant(s.bot, s.ada)
	var team struct{ ID int }
	s.mira.Do(t, "POST /orgs/"+organization+"/teams", object{"name": "leads", "permission": "read", "units": []string{"repo.code"}}, &team)
	s.mira.Do(t, fmt.Sprint("PUT /teams/", team.ID, "/members/", s.mira.Login), nil, nil)
	// Gitea shows a team only to its members, and to the organization's owners.
	var teams []struct {
		ID   int
		Name string
	}
	s.mira.Do(t, "GET /orgs/"+organization+"/teams", nil, &teams)
	for _, team := range teams {
		if team.Name == "Owners" {
			s.mira.Do(t, fmt.Sprint("PUT /teams/", team.ID, "/members/", s.bot.Login), nil, nil)
		}
	}

	p, comments := s.open(s.ada, "A change", "a.txt"), "/issues/1/comments"
	push := func(by giteatest.User, files ...object) {
		var made struct{ Commit struct{ SHA string } }
		by.Do(t, "POST "+s.path+"/contents", object{"branch": p.branch, "files": files}, &made)
		p.head = made.Commit.SHA
		p.awaitPush()
	}
	var reviews []int
	return site{
		Forge: &gitea.Forge{URL: server.URL, Token: s.bot.Token}, repository: s.name, organization: organization, author: s.ada.Login, reviewer: s.mira.Login,
		rename: func() {
			var file struct{ SHA, Content string }
			s.mira.Do(t, "GET "+s.path+"/contents/README.md", nil, &file)
			push(s.mira, object{"operation": "update", "from_path": "README.md", "path": "b.txt", "sha": file.SHA, "content": file.Content})
		},
		add: func(paths []string) {
			var files []object
			for _, path := range paths {
				files = append(files, object{"operation": "create", "path": path, "content": base64.StdEncoding.EncodeToString([]byte(path))})
			}
			push(s.ada, files...)
		},
		review: func(state string) {
			reviews = append(reviews, p.review(s.mira, map[string]string{"APPROVED": state, "CHANGES_REQUESTED": "REQUEST_CHANGES", "COMMENTED": "COMMENT"}[state], "Read it.",
				object{"path": "a.txt", "new_position": 1, "body": state}))
		},
		dismissFirst: func() {
			s.mira.Do(t, fmt.Sprint("POST ", p.address, "/reviews/", reviews[0], "/dismissals"), object{"message": "No."}, nil)
		},
		retarget: func() { p.edit(object{"base": "next"}) },
		close:    func() { p.edit(object{"state": "closed"}) },
		reopen:   func() { p.edit(object{"state": "open"}) },
		comment:  func(body string) { s.mira.Do(t, "POST "+s.path+comments, object{"body": body}, nil) },
		comments: func() (bodies []string) {
			var found []struct{ Body string }
			s.mira.Do(t, "GET "+s.path+comments, nil, &found)
			for _, comment := range found {
				bodies = append(bodies, comment.Body)
			}
			return bodies
		},
	}
}

func TestEveryForgeKeepsTheContract(t *testing.T) {
	t.Parallel()
	for name, start := range map[string]func(*testing.T) site{
		"Gitea":            realGitea,
		"GitHub, by token": func(t *testing.T) site { return standIn(t, github.Config{Token: githubtest.Token}) },
		"GitHub, as an App": func(t *testing.T) site {
			return standIn(t, github.Config{AppID: githubtest.AppID, PrivateKey: githubtest.PrivateKey()})
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := start(t)
			// Each goes on from where the last left the pull request.
			for _, clause := range []func(*testing.T){s.findsThings, s.keepsStatuses, s.keepsOneComment, s.listsReviews, s.listsChanges, s.followsTheLifeCycle} {
				clause(t)
			}
		})
	}
}

func (s site) read(t *testing.T) forge.PullRequest {
	return harness.Must(s.PullRequest(t.Context(), s.repository, 1))(t)
}

func (s site) account(t *testing.T, login string) forge.Account {
	return harness.Must(s.Account(t.Context(), login))(t)
}

func (s site) findsThings(t *testing.T) {
	ctx, pr := t.Context(), s.read(t)
	assert.Equal(t, []string{s.repository}, harness.Must(s.Repositories(ctx))(t))
	assert.Equal(t, []any{s.repository, "A change", forge.Open, "main", false, false}, []any{pr.Repository, pr.Title, pr.State, pr.Base, pr.Draft, pr.Fork})
	assert.Equal(t, s.account(t, s.author), pr.Author)
	open := harness.Must(s.OpenPullRequests(ctx, s.repository))(t)
	require.Len(t, open, 1)
	assert.Equal(t, []any{pr.ID, pr.Head, pr.Base}, []any{open[0].ID, open[0].Head, open[0].Base})
	_, base := s.Codeowners(pr)
	assert.Contains(t, string(harness.Must(s.File(ctx, s.repository, base, "README.md"))(t)), "# shop")
	members := harness.Must(s.Team(ctx, s.repository, s.organization, "leads"))(t)
	assert.Equal(t, []forge.Account{s.account(t, s.reviewer)}, members)
	assert.Empty(t, harness.Must(s.MergeQueue(ctx, s.repository))(t))

	for thing, err := range map[string]error{
		"account": errorOf(s.Account(ctx, "nobody")), "file": errorOf(s.File(ctx, s.repository, base, "a.txt")),
		"team": errorOf(s.Team(ctx, s.repository, s.organization, "none")), "pull request": errorOf(s.PullRequest(ctx, s.repository, 9)),
		"repository": errorOf(s.OpenPullRequests(ctx, s.organization+"/none")),
	} {
		assert.ErrorIs(t, err, forge.ErrNotFound, thing)
	}
}

func errorOf[T any](_ T, err error) error { return err }

func (s site) keepsStatuses(t *testing.T) {
	ctx, head := t.Context(), s.read(t).Head
	assert.Zero(t, harness.Must(s.Status(ctx, s.repository, head, "quorate/main"))(t))
	for _, state := range []forge.StatusState{forge.Pending, forge.Success, forge.Failure} {
		status := forge.Status{Name: "quorate/main", State: state, Description: "Why.", URL: "https://quorate.example.com/#/tasks/1"}
		require.NoError(t, s.SetStatus(ctx, s.repository, head, status))
		require.NoError(t, s.SetStatus(ctx, s.repository, head, forge.Status{Name: "quorate/next", State: forge.Success}))
		assert.Equal(t, status, harness.Must(s.Status(ctx, s.repository, head, status.Name))(t))
	}
}

func (s site) keepsOneComment(t *testing.T) {
	pr, copied := s.read(t), forge.CommentMarker+" by someone else"
	s.comment(copied)
	id := harness.Must(s.SetComment(t.Context(), pr, 0, forge.CommentMarker))(t)
	for _, known := range []int64{id, 0, 1 << 30} {
		body := fmt.Sprint(forge.CommentMarker, known)
		assert.Equal(t, id, harness.Must(s.SetComment(t.Context(), pr, known, body))(t))
		assert.Equal(t, []string{copied, body}, s.comments())
	}
}

func (s site) listsReviews(t *testing.T) {
	s.review("APPROVED")
	pr := s.read(t)
	assert.True(t, harness.Must(s.Reviews(t.Context(), pr))(t)[0].Approves)
	s.dismissFirst()
	s.review("COMMENTED")
	s.review("CHANGES_REQUESTED")
	reviews := harness.Must(s.Reviews(t.Context(), pr))(t)
	require.Len(t, reviews, 2)
	assert.True(t, reviews[0].Dismissed)
	last := reviews[1]
	assert.NotZero(t, last.SubmittedAt)
	assert.Equal(t, forge.Review{ID: last.ID, Reviewer: s.account(t, s.reviewer), Commit: pr.Head, Body: "Read it.", SubmittedAt: last.SubmittedAt}, last)
	assert.Equal(t, []forge.LineComment{{Path: "a.txt", Line: 1, Body: "CHANGES_REQUESTED"}}, harness.Must(s.LineComments(t.Context(), pr, last.ID))(t))
}

// changes asks again while the forge lags.
func (s site) changes(t *testing.T) (changes forge.Changes) {
	harness.Await(t, "the forge lists the changes", func() bool {
		var err error
		if changes, err = s.Changes(t.Context(), s.read(t)); err != nil {
			require.ErrorIs(t, err, forge.ErrLagging)
		}
		return err == nil
	})
	return changes
}

func (s site) listsChanges(t *testing.T) {
	stale := s.read(t)
	s.rename()
	assert.ErrorIs(t, errorOf(s.Changes(t.Context(), stale)), forge.ErrLagging)

	many := make([]string, 60)
	for i := range many {
		many[i] = fmt.Sprint("many/", i)
	}
	s.add(many)
	changes := s.changes(t)
	assert.ElementsMatch(t, append(many, "a.txt", "b.txt", "README.md"), changes.Paths)
	assert.Contains(t, changes.Pushers, s.account(t, s.reviewer))
	assert.Contains(t, changes.Contributors, s.account(t, s.author))
	assert.NotContains(t, changes.Contributors, forge.Account{})
	assert.True(t, changes.BaseSetAt.IsZero() && changes.ReopenedAt.IsZero())
}

func (s site) followsTheLifeCycle(t *testing.T) {
	s.close()
	assert.Equal(t, forge.Closed, s.read(t).State)
	assert.Empty(t, harness.Must(s.OpenPullRequests(t.Context(), s.repository))(t))
	recent := harness.Must(s.RecentPullRequests(t.Context(), s.repository, time.Time{}))(t)
	require.Len(t, recent, 1)
	assert.Equal(t, forge.Closed, recent[0].State)
	s.reopen()
	s.retarget()
	assert.Equal(t, "next", s.read(t).Base)
	changes := s.changes(t)
	assert.False(t, changes.BaseSetAt.IsZero() || changes.ReopenedAt.IsZero())
}

func TestForgeCheckSaysWhatToMendOnGitea(t *testing.T) {
	t.Parallel()
	server := giteatest.Start(t)
	owner, shell := server.NewUser(t, "mira"), binary.Shell{Dir: t.TempDir()}
	path := "/repos/" + owner.Login + "/shop"
	owner.Do(t, "POST /user/repos", object{"name": "shop", "auto_init": true}, nil)
	require.NoError(t, os.WriteFile(filepath.Join(shell.Dir, "quorate.yaml"), fmt.Appendf(nil, `
public_url: http://127.0.0.1:8080
forges: [{name: git, type: gitea, url: %q, token: "${TOKEN}", webhook_secret: s, repositories: {"%s/*": pull-request}}]`, server.URL, owner.Login), 0o600))
	check := func(token string, mend ...string) {
		t.Helper()
		result := shell.With("TOKEN="+token).Script(t, "quorate forge check quorate.yaml").Wait()
		t.Log(result.Stdout, result.Stderr)
		assert.Equal(t, len(mend) > 0, result.Code != 0)
		for _, text := range mend {
			assert.Regexp(t, "MEND .*"+text, result.Stdout)
		}
	}

	check("wrong", "401")
	var readOnly struct{ SHA1 string }
	server.Admin.Do(t, "POST /users/"+owner.Login+"/tokens", object{"name": "weak", "scopes": []string{"read:repository", "read:user"}}, &readOnly)
	check(readOnly.SHA1, "write:repository", "write:issue", "no active webhook .* http://127.0.0.1:8080/hooks/git", "require the status check quorate/main")

	owner.Do(t, "POST "+path+"/branch_protections", object{"rule_name": "main", "enable_status_check": true, "status_check_contexts": []string{"quorate/main"}}, nil)
	hook := object{"type": "gitea", "active": true, "events": []string{"pull_request"}, "config": object{"url": "http://127.0.0.1:8080/hooks/git", "content_type": "json"}}
	var made struct{ ID int }
	owner.Do(t, "POST "+path+"/hooks", hook, &made)
	check(owner.Token, "the event status")

	hook["events"] = []string{"pull_request", "status"}
	owner.Do(t, fmt.Sprint("PATCH ", path, "/hooks/", made.ID), hook, nil)
	check(owner.Token)
}
