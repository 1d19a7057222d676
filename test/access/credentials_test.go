// Package access_test checks who may do what: every route against every credential.
package access_test

import (
	"context"
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/followup/outbox"
	"quorate/internal/identity"
	"quorate/test/harness"
	"quorate/test/testenv"
)

// holder names a credential that works.
type holder string

const (
	viewer        holder = "a viewer key"
	user          holder = "a user key"
	admin         holder = "an admin key"
	standIn       holder = "the sign-in stand-in for an admin key"
	signedIn      holder = "a user's sign-in"
	member        holder = "the key of an agent seated on the task"
	outsider      holder = "the key of an agent with no part in the task"
	session       holder = "a session token"
	kanban        holder = "a kanban session's token"
	run           holder = "a run token"
	runnerSession holder = "the same agent's session token for another task, which it runs"
	runnerRun     holder = "the same agent's run token for that task"
)

// office is a service with a credential of each kind.
type office struct {
	*harness.Local
	t    *testing.T
	live map[holder]string
	// dead holds the credentials that must get 401 everywhere.
	dead map[string]string
	// secrets is every credential that has been issued.
	secrets []string
	// names fills the placeholders of a request, and stagedAt is the commit count at which they were fresh.
	names    *strings.Replacer
	stagedAt int
}

func newOffice(t *testing.T) *office {
	o := &office{Local: harness.NewLocal(t, testenv.SQLite(t)), t: t}
	o.Server.Stack.Outbox.Register(outbox.Receiver{Name: "webhook", Test: func(context.Context, string) error { return nil }})
	o.Agents("member", "colleague", "outsider")
	o.Push("{id: w, steps: [{id: only}]}")
	o.Push("{id: requests, agents_may_request: true, steps: [{id: work}, {id: review, gate: {require: [{agents: [member]}]}}, {id: done}]}")
	o.live = map[holder]string{
		viewer: o.Key(api.ViewerRole, "vera").API.Credential, user: o.Person("uma").API.Credential,
		admin: o.API.Credential, standIn: o.standInFor(o.API.Credential),
		member: o.Worker("member").API.Credential, outsider: o.Worker("outsider").API.Credential,
	}
	o.dead = o.withdrawn()
	o.stage()
	maps.Copy(o.dead, o.altered())
	o.secrets = slices.AppendSeq(o.secrets, maps.Values(o.dead))
	return o
}

func (o *office) review() (taskID string) {
	return o.Create(harness.At("review"), harness.Reviewers("member", "colleague")).ID
}

func (o *office) standInFor(key string) string {
	return strings.TrimPrefix(harness.Must(o.As(key).API.Link(o.t.Context()))(o.t).URL, o.API.URL+"/#key=")
}

func (o *office) signIn(login string, role api.Role) string {
	visitor := identity.Visitor{Issuer: "https://login.example.com", Subject: login, Login: login, Role: role}
	return harness.Must(o.Server.Stack.Directory.SignIn(o.t.Context(), visitor))(o.t).Secret
}

// stage makes a task at review, one at work and an agent's request, with their tokens and things to delete, if anything was written since the last.
func (o *office) stage() {
	if o.stagedAt == o.Table.CommitCount() {
		return
	}
	ctx, task := o.t.Context(), o.review()
	opened := o.Session(task, "member")
	o.live[signedIn] = o.signIn("sid", api.UserRole)
	o.live[session] = opened.API.Credential
	o.live[kanban] = harness.Must(o.API.OpenSession(ctx, task, api.NewSession{AgentID: "member", Surface: api.Kanban}))(o.t).Token
	o.live[run] = o.As(o.live[member]).Claim(task).API.Credential
	work := o.Create(harness.Assignee("member")).ID
	o.live[runnerSession] = o.Session(work, "member").API.Credential
	o.live[runnerRun] = o.As(o.live[member]).Claim(work).API.Credential
	request := o.As(o.live[outsider]).Create(harness.On("requests")).ID
	o.Agent("spare-" + task)
	o.Group("spare")
	spareKey := harness.Must(o.API.CreateKey(ctx, api.NewKey{Role: api.ViewerRole, Subject: "spare"}))(o.t)

	o.names = strings.NewReplacer("$task", task, "$work", work, "$request", request, "$session", opened.ID, "$colleagues-session", o.Session(task, "colleague").ID, "$key", spareKey.ID)
	o.secrets = append(slices.AppendSeq(o.secrets, maps.Values(o.live)), spareKey.Secret)
	o.stagedAt = o.Table.CommitCount()
}

// withdrawn returns credentials that once worked.
func (o *office) withdrawn() map[string]string {
	ctx, task, doomed := o.t.Context(), o.review(), o.review()
	worker := o.As(o.live[member])
	revoked := harness.Must(o.API.CreateKey(ctx, api.NewKey{Role: api.AdminRole, Subject: "former"}))(o.t)
	ended := o.Session(task, "colleague")
	disabled := o.Key(api.AdminRole, "disabled")
	o.Agent("deleted")
	signedOut := o.As(o.signIn("left", api.AdminRole))
	dead := map[string]string{
		"a sign-in that has ended":                  signedOut.API.Credential,
		"the stand-in for a sign-in that has ended": o.standInFor(signedOut.API.Credential),
		"the token of a sign-in that has ended":     signedOut.Session(task, "member").API.Credential,
		"a revoked key":                             revoked.Secret,
		"the stand-in for a revoked key":            o.standInFor(revoked.Secret),
		"a revoked key's token":                     o.As(revoked.Secret).Session(task, "member").API.Credential,
		"a disabled person's key":                   disabled.API.Credential,
		"the stand-in for a disabled person's key":  o.standInFor(disabled.API.Credential),
		"a token that a disabled person got":        disabled.Session(task, "member").API.Credential,
		"an ended session's token":                  ended.API.Credential,
		"an ended session's run token":              o.Worker("colleague").Claim(task).API.Credential,
		"a deleted task's token":                    o.Session(doomed, "member").API.Credential,
		"a deleted agent's key":                     o.Worker("deleted").API.Credential,
		"a deleted agent's token":                   o.Session(task, "deleted").API.Credential,
		"a run token whose lease lapsed":            worker.Claim(task).API.Credential,
	}
	o.Clock.Advance(-identity.TokenLifetime)
	dead["an expired token"] = o.Session(task, "member").API.Credential
	dead["an expired stand-in"] = o.standInFor(o.API.Credential)
	dead["an expired sign-in"] = o.signIn("yesterday", api.AdminRole)
	o.Clock.Advance(identity.TokenLifetime)
	expiring := harness.Must(o.API.CreateKey(ctx, api.NewKey{Role: api.AdminRole, Subject: "visitor", ExpiresAt: o.Clock.Now().Add(30 * time.Minute)}))(o.t).Secret
	dead["an expired key"], dead["the stand-in for an expired key"] = expiring, o.standInFor(expiring)
	dead["an expired key's token"] = o.As(expiring).Session(task, "member").API.Credential
	o.Clock.Advance(time.Hour)

	worker.Claim(task)
	o.SetSessionState(task, ended.ID, api.SessionCompleted)
	o.Session(task, "colleague") // A later session must not revive the tokens of the last.
	require.NoError(o.t, o.API.RevokeKey(ctx, revoked.ID))
	require.NoError(o.t, signedOut.API.SignOut(ctx))
	o.SetDisabled("disabled", true)
	require.NoError(o.t, o.API.DeleteTask(ctx, doomed))
	o.Create(harness.ID(doomed), harness.At("review"), harness.Reviewers("member")) // Nor must a new task with the old id.
	require.NoError(o.t, o.API.DeleteAgent(ctx, "deleted"))
	o.Deliver()
	return dead
}

// altered returns working credentials with something changed.
func (o *office) altered() map[string]string {
	resign := func(token string, method jwt.SigningMethod, key any) string {
		claims := jwt.MapClaims{}
		_, _, err := jwt.NewParser().ParseUnverified(token, claims)
		require.NoError(o.t, err)
		return harness.Must(jwt.NewWithClaims(method, claims).SignedString(key))(o.t)
	}
	parts := strings.Split(o.live[kanban], ".")
	payload := string(harness.Must(base64.RawURLEncoding.DecodeString(parts[1]))(o.t))
	parts[1] = base64.RawURLEncoding.EncodeToString([]byte(strings.Replace(payload, `"kanban"`, `"office"`, 1)))
	adminID, _ := identity.KeyID(o.live[admin])
	viewerID, _ := identity.KeyID(o.live[viewer])

	return map[string]string{
		"no credential":                        "",
		"a token with its claims changed":      strings.Join(parts, "."),
		"a token with alg none":                resign(o.live[run], jwt.SigningMethodNone, jwt.UnsafeAllowNoneSignatureType),
		"a stand-in with alg none":             resign(o.live[standIn], jwt.SigningMethodNone, jwt.UnsafeAllowNoneSignatureType),
		"a token signed with another secret":   resign(o.live[run], jwt.SigningMethodHS256, make([]byte, 32)),
		"an admin key's id with no secret":     fmt.Sprintf("qk_%s_", adminID),
		"an admin key's id on a viewer's key":  strings.Replace(o.live[viewer], viewerID, adminID, 1),
		"an admin key with a letter left over": o.live[admin] + "A",
	}
}
