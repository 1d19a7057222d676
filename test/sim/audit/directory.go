package audit

import (
	"math"
	"strings"
	"time"

	"quorate/internal/api"
	"quorate/internal/policy"
	"quorate/internal/storage/table"
)

// period is a time for which something was so. It was asked for at askedAt, and that commit landed at from.
type period struct{ askedAt, from, until time.Duration }

const ongoing = time.Duration(math.MaxInt64)

// timeline holds the periods for which something was so, oldest first.
type timeline []period

func (t timeline) holdsNow() bool { return len(t) > 0 && t[len(t)-1].until == ongoing }

func (t timeline) everSince(start time.Duration) bool {
	return len(t) > 0 && t[len(t)-1].until >= start
}

func (t timeline) alwaysSince(start time.Duration) bool {
	return t.holdsNow() && t[len(t)-1].from < start
}

// updated returns the timeline as it is after a request's commit.
func (a *Auditor) updated(t timeline, holds bool, r *Request) timeline {
	if holds && !t.holdsNow() {
		return append(t, period{r.began, a.now(), ongoing})
	}
	if !holds && t.holdsNow() {
		t[len(t)-1].until = a.now()
	}
	return t
}

// directory is the history of who could act, and of who was in which group.
type directory struct {
	// lockedOut has when each agent was deleted, and when each person was disabled.
	lockedOut map[policy.Participant]timeline
	castAs    map[string][]policy.Role
	keys      map[string]*key
	// listed has each group's members now, and enabled when each of them could vote as one.
	listed  map[string][]string
	enabled map[membership]timeline
}

type key struct {
	holder  policy.Participant
	revoked timeline
}

func (a *Auditor) directoryWritten(r *Request, item table.Key) {
	switch kind, id, _ := strings.Cut(item.Partition, "#"); kind {
	case "agents":
		agent := must(a.store.Records(ctx, []string{item.Sort}, nil, false)).Agents[item.Sort]
		who := policy.Agent(agent.ID)
		a.lockedOut[who], a.castAs[who.ID] = a.updated(a.lockedOut[who], agent.Deleted, r), agent.CastAs
	case "people":
		person := must(a.store.Records(ctx, nil, []string{item.Sort}, false)).People[item.Sort]
		who := policy.Person(person.ID)
		a.lockedOut[who] = a.updated(a.lockedOut[who], person.Disabled, r)
	case "key":
		stored := must(a.store.Key(ctx, id))
		if a.keys[id] == nil {
			a.keys[id] = &key{holder: policy.Participant{ID: stored.Subject, Person: stored.Role != api.AgentRole}}
		}
		a.require(stored == nil || !a.keys[id].revoked.holdsNow(), AccessEnds, "key %s was revoked, and is back", id)
		a.keys[id].revoked = a.updated(a.keys[id].revoked, stored == nil, r)
	case "group":
		a.groupWritten(r, id)
	}
}

// canAct reports whether someone could vote now. An agent needs no key of its own, since an admin can open its session.
func (a *Auditor) canAct(p policy.Participant) bool {
	hasKey := !p.Person
	for _, key := range a.keys {
		hasKey = hasKey || key.holder == p && !key.revoked.holdsNow()
	}
	return hasKey && !a.lockedOut[p].holdsNow()
}
