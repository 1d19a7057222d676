package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"testing"

	"quorate/internal/api"
	"quorate/internal/cli/client"
	"quorate/test/testenv/oidctest"
)

// stage is a site on which every route and command can be timed, with tasks of one size.
type stage struct {
	*site
	lab   *lab
	seats int
	tasks scene
	// members fill each new group.
	members []string
	// notifier is the admin of a server that has a receiver, and no tasks.
	notifier client.Client
}

func (l *lab) setStages() (small, large stage) {
	notifier := l.serveWithReceiver().admin
	set := func(s *site, size shape, tasks, people int) stage {
		ids := s.register(people)
		return stage{s, l, size.seats, s.scene(unanimous, size, tasks), append(ids[:min(people, 10*size.seats)-1], "admin"), notifier}
	}
	// One task has the long history, and its clients share it.
	return set(l.small(), shape{3, 10}, crowd, fewTasks/10), set(l.large(), shape{100, 10_000}, 1, *manyTasks/10)
}

// register adds people, each with a key.
func (s *site) register(people int) []string {
	ids := make([]string, people)
	repeat(people, func(n int) {
		ids[n] = must(s.admin.CreateKey(s.ctx, api.NewKey{Role: api.UserRole, Subject: fmt.Sprint("person-", n)})).Subject
	})
	return ids
}

func (s stage) fresh() subject {
	return subject{id: must(s.admin.CreateTask(s.ctx, newTask(unanimous, s.seats))).ID}
}

func (s stage) atWork() subject {
	return subject{id: must(s.admin.CreateTask(s.ctx, newTask("office-default", s.seats))).ID}
}

func (s stage) turnOf(agent client.Client, id string) subject {
	return subject{id, s.admin.As(must(agent.ClaimRun(s.ctx, api.RunClaim{TaskID: id, LeaseSeconds: 3600})).Token)}
}

func (s stage) newGroup() string {
	return must(s.admin.PutGroup(s.ctx, rand.Text(), s.members)).Group.ID
}
func (s stage) newAgent() string {
	return must(s.admin.AddAgent(s.ctx, api.NewAgent{ID: rand.Text()})).ID
}

func (s stage) newKey() string {
	return must(s.admin.CreateKey(s.ctx, api.NewKey{Role: api.ViewerRole, Subject: rand.Text()})).ID
}

// regular is an account that signs in again and again.
var regular = oidctest.User("1", "regular", "staff")

func (l *lab) signInSettings() string {
	return fmt.Sprintf("sign_in: {issuer: %q, client_id: %s, client_secret: %s, roles: {user: [staff]}}", l.provider().URL, oidctest.ClientID, oidctest.ClientSecret)
}

// asTest lets the benchmark use the tests' sign-in provider.
type asTest struct {
	testing.TB
	lab *lab
}

func (t asTest) Helper()                           {}
func (t asTest) Name() string                      { return "bench" }
func (t asTest) Context() context.Context          { return t.lab.ctx }
func (t asTest) Cleanup(undo func())               { t.lab.cleanup = append(t.lab.cleanup, undo) }
func (t asTest) Errorf(format string, args ...any) { panic(fmt.Sprintf(format, args...)) }
