package github

import (
	"crypto/hmac"
	"crypto/sha1"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/forge"
	"quorate/test/testenv/githubtest"
)

const repository = githubtest.Repository

type (
	state  = githubtest.State
	object = githubtest.Object
)

func asApp(t *testing.T) (*githubtest.Server, *Forge) {
	server := githubtest.Start(t)
	f, err := New(Config{URL: server.URL, AppID: githubtest.AppID, PrivateKey: githubtest.PrivateKey(), WebhookSecret: githubtest.WebhookSecret})
	require.NoError(t, err)
	return server, f
}

func changesOf(t *testing.T, f *Forge, number int) (forge.Changes, error) {
	pr, err := f.PullRequest(t.Context(), repository, number)
	require.NoError(t, err)
	return f.Changes(t.Context(), pr)
}

func TestASitesAddressGivesItsAPIs(t *testing.T) {
	for site, want := range map[string]string{
		"": "https://api.github.com/", "https://github.com/": "https://api.github.com/", "https://api.github.com": "https://api.github.com/",
		"https://acme.ghe.com":    "https://api.acme.ghe.com/",
		"https://git.example.com": "https://git.example.com/api/v3/", "https://git.example.com/api/v3/": "https://git.example.com/api/v3/",
	} {
		address, err := apiAddress(site)
		require.NoError(t, err)
		assert.Equal(t, want, address.String())
	}
}

func TestABadPrivateKeyIsRefusedAndNotQuoted(t *testing.T) {
	_, err := New(Config{AppID: 1, PrivateKey: "hunter2"})
	require.ErrorContains(t, err, "private_key")
	assert.NotContains(t, err.Error(), "hunter2")
}

func TestEachPublishedWebhookGivesItsHint(t *testing.T) {
	_, f := asApp(t)
	require.Subset(t, githubtest.Examples(), []string{"pull_request.synchronize", "pull_request_review.dismissed", "merge_group.checks_requested", "status", "ping"})
	for _, example := range githubtest.Examples() {
		header, body := githubtest.Hook(t, example, 5)
		var want forge.Hint
		if strings.HasPrefix(example, "pull_request") {
			want = forge.Hint{Repository: repository, Number: 5}
		} else if strings.HasPrefix(example, "merge_group") {
			want = forge.Hint{Repository: repository, MergeQueue: true}
		}
		hint, err := f.ReadHook(header.Get, body)
		require.NoError(t, err, example)
		assert.Equal(t, want, hint, example)
	}

	body := []byte(`{"sha": "abc", "context": "Quorate/main", "repository": {"full_name": "acme/shop"}}`)
	hint, err := f.ReadHook(githubtest.Sign("status", githubtest.WebhookSecret, body).Get, body)
	require.NoError(t, err)
	assert.Equal(t, forge.Hint{Repository: repository, Commit: "abc"}, hint)
}

func TestOnlyTheSecretsSignatureIsTaken(t *testing.T) {
	body := []byte("{}")
	weak := hmac.New(sha1.New, []byte("secret"))
	weak.Write(body)
	for name, c := range map[string]struct {
		secret string
		header http.Header
	}{
		"none":                    {"secret", nil},
		"another secret's":        {"secret", githubtest.Sign("ping", "other", body)},
		"another body's":          {"secret", githubtest.Sign("ping", "secret", []byte("[]"))},
		"by SHA-1":                {"secret", http.Header{"X-Hub-Signature-256": {fmt.Sprintf("sha1=%x", weak.Sum(nil))}}},
		"none, with no secret":    {"", nil},
		"the empty secret's, too": {"", githubtest.Sign("ping", "", body)},
	} {
		_, err := (&Forge{config: Config{WebhookSecret: c.secret}}).ReadHook(c.header.Get, body)
		assert.ErrorIs(t, err, forge.ErrUnsigned, name)
	}
}

func TestAnAppKeepsItsTokenAndOutlastsAReinstallation(t *testing.T) {
	server, f := asApp(t)
	list := func() error { _, err := f.OpenPullRequests(t.Context(), repository); return err }
	require.NoError(t, list())
	require.NoError(t, list())
	assert.Equal(t, []string{"apps/get-repo-installation", "apps/create-installation-access-token", "pulls/list", "pulls/list"}, server.Calls())

	server.With(func(s *state) { s.InstallationID++ })
	require.ErrorContains(t, list(), "401")
	assert.NoError(t, list())
}

func TestFilesAreWholeOrCutShort(t *testing.T) {
	for files, want := range map[int]error{299: nil, 301: nil, 3000: nil, 3001: forge.ErrCutShort} {
		server, f := asApp(t)
		paths := make([]string, files)
		for i := range paths {
			paths[i] = fmt.Sprint("file", i)
		}
		server.With(func(s *state) { s.Open("ana", paths...) })
		changes, err := changesOf(t, f, 1)
		if require.ErrorIs(t, err, want, files); want == nil {
			assert.Equal(t, paths, changes.Paths)
		}
	}
}

func TestCommitsAndPushesAreWholeOrCutShort(t *testing.T) {
	server, f := asApp(t)
	server.With(func(s *state) {
		for pr := s.Open("ana", "a"); len(pr.Commits) < maxCommits; {
			s.Push(pr, "bo")
		}
	})
	changes, err := changesOf(t, f, 1)
	require.NoError(t, err)
	require.Len(t, changes.Contributors, 3*maxCommits)
	assert.Equal(t, "ana", changes.Pushers[maxCommits-1].Login)

	server.With(func(s *state) { s.Push(s.PullRequests[0], "bo") })
	_, err = changesOf(t, f, 1)
	assert.ErrorIs(t, err, forge.ErrCutShort)
}

func TestAPusherIsAContributorWhateverTheCommitSays(t *testing.T) {
	server, f := asApp(t)
	server.With(func(s *state) {
		pr := s.Open("ana", "a")
		pr.Activity = append(pr.Activity, object{"after": "an earlier use of the branch", "actor": s.User("cy")})
		s.Push(pr, "bo")
		pr.Commits[1]["author"], pr.Commits[1]["committer"] = s.User("ana"), s.User("web-flow")
		s.Open("ana", "a").Fork = "ana/shop"
	})
	logins := func(number int) (logins []string) {
		changes, err := changesOf(t, f, number)
		require.NoError(t, err)
		for _, account := range changes.Contributors {
			logins = append(logins, account.Login)
		}
		return logins
	}
	assert.Equal(t, []string{"ana", "ana", "ana", "bo", "ana"}, logins(1))
	assert.Equal(t, []string{"ana", "ana", ""}, logins(2), "anyone may have pushed to a fork that is hidden")
}

func TestARateLimitSaysUntilWhen(t *testing.T) {
	inAnHour := time.Now().Add(time.Hour)
	for name, refusal := range map[string]githubtest.Refusal{
		"primary":   {Status: 403, Header: http.Header{"X-Ratelimit-Remaining": {"0"}, "X-Ratelimit-Reset": {fmt.Sprint(inAnHour.Unix())}}},
		"secondary": {Status: 403, Header: http.Header{"Retry-After": {"3600"}}, Link: "https://docs.github.com/rest#about-secondary-rate-limits"},
		"a proxy's": {Status: 429, Header: http.Header{"Retry-After": {"3600"}}},
	} {
		server, f := asApp(t)
		server.Refuse("teams/list-members-in-org", refusal)
		_, err := f.Team(t.Context(), repository, "acme", "leads")
		var limited *forge.RateLimitError
		require.ErrorAs(t, err, &limited, name)
		assert.WithinDuration(t, inAnHour, limited.Until, 10*time.Minute, name)
	}
}

func TestChangesFailIfAnyOfTheirCallsDoes(t *testing.T) {
	server, f := asApp(t)
	server.With(func(s *state) { s.Open("ana", make([]string, maxComparedFiles)...) })
	pr, err := f.PullRequest(t.Context(), repository, 1)
	require.NoError(t, err)
	server.Calls()
	_, err = f.Changes(t.Context(), pr)
	require.NoError(t, err)
	for _, call := range server.Calls() {
		server.Refuse(call, githubtest.Refusal{Status: http.StatusForbidden})
		_, err = f.Changes(t.Context(), pr)
		assert.ErrorContains(t, err, "GitHub answered 403", call)
		server.Refuse(call, githubtest.Refusal{})
	}
}

func TestATokenFollowsNoRedirectToAnotherHost(t *testing.T) {
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the redirect was followed") }))
	defer elsewhere.Close()
	server, f := asApp(t)
	server.Refuse("pulls/get", githubtest.Refusal{Status: http.StatusMovedPermanently, Header: http.Header{"Location": {elsewhere.URL}}})
	_, err := f.PullRequest(t.Context(), repository, 1)
	assert.Error(t, err)
}

func TestAMergeGroupHoldsThoseAheadOfIt(t *testing.T) {
	server, f := asApp(t)
	groups, err := f.MergeQueue(t.Context(), repository)
	require.NoError(t, err)
	require.Empty(t, groups)

	var first, second *githubtest.PullRequest
	server.With(func(s *state) {
		second, first = s.Open("ana", "a"), s.Open("bo", "b")
		s.Queue = []*githubtest.PullRequest{first, second}
	})
	groups, err = f.MergeQueue(t.Context(), repository)
	require.NoError(t, err)
	assert.Equal(t, []forge.MergeGroup{
		{Commit: first.QueueCommit(), Base: "main", Heads: map[int]string{2: first.Head}},
		{Commit: second.QueueCommit(), Base: "main", Heads: map[int]string{2: first.Head, 1: second.Head}},
	}, groups)
}

func TestAFileThatGitHubWillNotGiveIsNotEmpty(t *testing.T) {
	server, f := asApp(t)
	server.With(func(s *state) { s.Files["CODEOWNERS"] = strings.Repeat("#", 1<<20+1) })
	_, err := f.File(t.Context(), repository, "main", "CODEOWNERS")
	assert.ErrorIs(t, err, forge.ErrCutShort)
}

func TestCheckSaysWhatToMend(t *testing.T) {
	const hookURL = "https://quorate.example.com/hooks/github"
	server, app := asApp(t)
	token, err := New(Config{URL: server.URL, Token: githubtest.Token})
	require.NoError(t, err)
	requires := func(check object) []object {
		return []object{{"type": "required_status_checks", "parameters": object{"required_status_checks": []object{check}}}}
	}
	for _, c := range []struct {
		fault string
		spoil func(*state)
		// appOnly is a fault that a token cannot have.
		appOnly bool
	}{
		{spoil: func(*state) {}},
		{spoil: func(s *state) {
			s.Rules, s.Protection = nil, object{"required_status_checks": object{"checks": []object{{"context": "quorate/main", "app_id": githubtest.AppID}}}}
		}},
		{fault: "statuses", spoil: func(s *state) { s.Permissions["statuses"] = "read" }},
		{fault: hookURL, spoil: func(s *state) { s.HookConfig["url"] = "https://example.com" }},
		{fault: "application/json", spoil: func(s *state) { s.HookConfig["content_type"] = "form" }},
		{fault: "no secret", spoil: func(s *state) { delete(s.HookConfig, "secret") }},
		{fault: "merge_group", spoil: func(s *state) { s.HookEvents = neededEvents[:3] }},
		{fault: "refused the last delivery", spoil: func(s *state) { s.LastDelivery = http.StatusUnauthorized }},
		{fault: "requires the status check quorate/main", spoil: func(s *state) { s.Rules = requires(object{"context": "quorate/other"}) }},
		{fault: "as its source", appOnly: true, spoil: func(s *state) { s.Rules = requires(object{"context": "quorate/main"}) }},
	} {
		server.With(func(s *state) {
			s.Permissions["statuses"], s.HookEvents, s.LastDelivery = "write", neededEvents, http.StatusAccepted
			s.HookConfig = object{"url": hookURL, "content_type": "json", "secret": "********"}
			s.Rules, s.Protection = requires(object{"context": "quorate/main", "integration_id": githubtest.AppID}), nil
			c.spoil(s)
		})
		for _, f := range []*Forge{app, token} {
			found, err := f.Check(t.Context(), repository, hookURL)
			require.NoError(t, err)
			var faults []string
			for _, finding := range found {
				if finding.Fault {
					faults = append(faults, finding.Text)
				}
			}
			if c.fault == "" || c.appOnly && f == token {
				assert.Empty(t, faults)
			} else if assert.Len(t, faults, 1, c.fault) {
				assert.Contains(t, faults[0], c.fault)
			}
		}
	}
}
