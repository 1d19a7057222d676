//go:build integration

package notify_test

import (
	"context"
	"net"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/connect/email"
	"quorate/internal/followup/notice"
	"quorate/internal/task"
	"quorate/test/harness"
)

// office is a stage whose admin, and anyone else given, has an address.
type office struct {
	stage
	box    *mailbox
	people map[string]harness.Actor
}

func newOffice(t *testing.T, people ...string) office {
	box := newMailbox(t)
	o := office{newStage(t, box.settings("sesame")), box, map[string]harness.Actor{}}
	for _, id := range append(people, "admin") {
		o.people[id] = o.person(id, box.domain)
	}
	return o
}

func (o office) group(id string, members ...string) {
	harness.Must(o.API.PutGroup(o.t.Context(), id, members))(o.t)
}

// told checks who has had which mail since it was last called, each as "PERSON: SUBJECT".
func (o office) told(want ...string) []letter {
	o.t.Helper()
	o.settle("email")
	letters := o.box.take()
	require.ElementsMatch(o.t, want, harness.Map(letters, func(l letter) string {
		require.Len(o.t, append(l.To, l.Bcc...), 1)
		return strings.TrimSuffix(l.To[0].Address, "@"+o.box.domain) + ": " + l.Subject
	}))
	return letters
}

func TestEachPersonHearsOnceOfWhatConcernsThem(t *testing.T) {
	o := newOffice(t, "ada", "bo", "maya", "lee", "off", "stranger")
	harness.Must(o.API.PutPerson(t.Context(), "keyless", api.PersonEdit{Email: new("keyless@" + o.box.domain)}))(t)
	harness.Must(o.API.PutPerson(t.Context(), "off", api.PersonEdit{Disabled: new(true)}))(t)
	o.group("backend", "ada", "bo", "maya", "off", "keyless")
	o.group("leads", "lee", "ada")
	flow := o.Push(`{id: pr, steps: [{id: work}, {id: review, gate: {remind_after: 4h, require: [
		{name: Owner, people: [maya]}, {name: Backend, groups: [backend], count: 2, escalate: {after: 1d, groups: [leads]}}]}}, {id: done}]}`)

	// The author, the disabled and the keyless could not approve. Maya is awaited twice over.
	id := o.people["ada"].Create(harness.On(flow), harness.At("review"), titled("Limits")).ID
	changes := o.TakeChanges()
	o.DeliverChanges(changes)
	text := o.told("maya: Review needed: Limits", "bo: Review needed: Limits")[0].Text
	assert.Contains(t, text, o.Snapshot(id).Findings[0].Message)
	assert.Contains(t, text, publicURL+"/#/tasks/"+id)
	o.DeliverChanges(changes)
	o.told()

	o.people["bo"].Approve(id)
	o.told()
	o.Clock.Advance(5 * time.Hour)
	o.Sweep()
	o.told("maya: Review still needed: Limits")
	o.Clock.Advance(24 * time.Hour)
	o.Sweep()
	o.told("lee: Escalated: Limits")

	o.people["maya"].RequestChanges(id, "No tests.\r\nBcc: stranger@example.com")
	assert.Contains(t, o.told("ada: Changes requested: Limits")[0].Text, "maya requested changes.\r\n\r\n> No tests.\r\n> Bcc: stranger@example.com")

	harness.Must(o.people["ada"].API.Submit(t.Context(), id, api.NewSubmission{Title: new("Geprüft")}))(t)
	o.told("maya: Review needed: Geprüft", "bo: Review needed: Geprüft")
	var approval api.Approval
	approval.Round = o.Task(id).Round
	for _, person := range []string{"bo", "maya"} {
		harness.Must(o.people[person].API.Approve(t.Context(), id, approval))(t)
	}
	o.told("ada: Released: Geprüft")
}

func TestOneWhoVotesOnlyOnTheForgeIsAskedToReviewAPullRequest(t *testing.T) {
	o := newOffice(t)
	harness.Must(o.API.PutPerson(t.Context(), "maya", api.PersonEdit{Email: new("maya@" + o.box.domain), Logins: map[string]string{"git": "maya"}}))(t)
	assert.Empty(t, harness.Must(o.API.PutGroup(t.Context(), "backend", []string{"maya"}))(t).Warnings)
	o.Push(`{id: pr, steps: [{id: work}, {id: review, gate: {require: [{groups: [backend], count: 1}]}}, {id: done}]}`)
	harness.Must(o.Server.Stack.Engine.FollowPullRequest(t.Context(), "pr:git:1", "pr", task.FollowPullRequest{
		Title: "Limits", Forge: "git", Repository: "acme/shop", Number: 1, State: task.Ready, Commit: "A", Base: "main",
	}, nil))(t)
	o.told("maya: Review needed: Limits")
}

func TestAnAuthorHearsOfAMoveBackAndOfAnOverride(t *testing.T) {
	o := newOffice(t, "ada", "maya")
	id := o.people["ada"].Create(harness.On(o.Push(byMaya)), harness.At("review"), titled("T")).ID
	o.told("maya: Review needed: T")
	o.Move(id, "work")
	o.told("ada: Sent back: T")
	o.Move(id, "done")
	o.told("ada: Released by override: T")
}

func TestNobodyIsAskedForWhatIsNoLongerNeeded(t *testing.T) {
	o := newOffice(t, "maya")
	flow := o.Push(byMaya)
	harness.Must(o.API.Cancel(t.Context(), o.Create(harness.On(flow), harness.At("review")).ID, "A mistake."))(t)
	require.NoError(t, o.API.DeleteTask(t.Context(), o.Create(harness.On(flow), harness.At("review")).ID))
	o.told()
}

func TestAQueuedTaskAsksOnlyOnceItIsAdmitted(t *testing.T) {
	o := newOffice(t, "maya")
	flow := o.Push(strings.Replace(byMaya, "id: review,", "id: review, wip_limit: 1,", 1))
	first := o.Create(harness.On(flow), harness.At("review"), titled("First")).ID
	o.Create(harness.On(flow), harness.At("review"), titled("Second"))
	o.told("maya: Review needed: First")
	o.people["maya"].Approve(first)
	o.told("maya: Review needed: Second", "admin: Released: First")
}

func TestAdminsHearOfTroubleAndATitleStaysText(t *testing.T) {
	o := newOffice(t, "maya")
	const title = "<b>1</b> =?utf-8?q?x=0D=0ABcc:_a@example.com?="
	id := o.Create(harness.At("review"), titled(title)).ID
	o.settle("email")
	letters := o.box.take()
	require.Len(t, letters, 1)
	assert.Equal(t, "admin@"+o.box.domain, letters[0].To[0].Address)
	assert.Equal(t, "Stuck: "+strings.Replace(title, "=?", "= ?", 1), letters[0].Subject)
	assert.Empty(t, letters[0].HTML)
	assert.Contains(t, letters[0].Text, o.Snapshot(id).Findings[0].Message)
}

func TestOneRefusedAddressHoldsUpNobodyAndReachesNoLog(t *testing.T) {
	o := newOffice(t, "maya", "gone")
	o.Create(harness.On(o.Push(strings.Replace(byMaya, "maya]", "gone, maya]", 1))), harness.At("review"), titled("T"))
	o.told("maya: Review needed: T")
	assert.Equal(t, 1, o.receiver("email").GivenUp)
	assert.Contains(t, o.receiver("email").LastFailure.Reason, "code 550")
	assert.NotContains(t, o.Logs.String(), o.box.domain)

	assert.True(t, harness.Must(o.API.TestReceiver(t.Context(), "email"))(t).Delivered)
	o.told("admin: A test from Quorate")
}

func TestAMailServersFaultsAreNamed(t *testing.T) {
	box := newMailbox(t)
	send := func(ctx context.Context, host, password string, unencrypted bool) error {
		server := email.Server{URL: &url.URL{Scheme: "smtp", Host: host}, Username: "quorate", Password: password, From: "q@" + box.domain, Unencrypted: unencrypted}
		return server.Send(ctx, "id", "maya@example.com", notice.Notice{Subject: "T"})
	}
	assert.ErrorContains(t, send(t.Context(), box.smtp, "wrong", true), "refused the connection or the login, with code 535")
	assert.ErrorContains(t, send(t.Context(), box.smtp, "sesame", false), "does not offer STARTTLS")
	assert.Empty(t, box.take())

	silent := harness.Must(net.Listen("tcp", "127.0.0.1:0"))(t)
	defer silent.Close()
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	assert.EqualError(t, send(ctx, silent.Addr().String(), "sesame", true), "the receiver did not answer in time")
}
