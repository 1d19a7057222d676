package format_test

import (
	"encoding/json/v2"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/fxamacker/cbor/v2"
	"github.com/klauspost/compress/s2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/audit"
	"quorate/internal/followup"
	"quorate/internal/followup/outbox"
	"quorate/internal/followup/pullrequest"
	"quorate/internal/identity"
	"quorate/internal/storage/table"
	"quorate/internal/task"
	"quorate/test/harness"
)

// kinds maps patterns of keys to the record in their items. With nil, the key or the API's answer says everything.
type kinds map[string]any

// inJSON is a record that is not stored as CBOR.
type inJSON struct{ record any }

var kindsOfFormat1 = kinds{
	`task#.+ head`: struct {
		task.Head
		Runners       []string `cbor:"12,keyasint"`
		DeletedAgents []string `cbor:"15,keyasint"`
		ListedVersion int64    `cbor:"27,keyasint"`
	}{},
	`task#.+ \d+#journal#.+`: struct {
		task.Entry
		Loss   task.Loss `cbor:"11,keyasint"`
		Joined []string  `cbor:"13,keyasint"`
	}{},
	// The upgrade rechecks every task, which finishes a deletion that was under way.
	`agents .+`: struct {
		identity.Agent
		Ending    bool   `cbor:"9,keyasint"`
		EndedUpTo string `cbor:"10,keyasint"`
	}{},
	`task#.+ \d+#title#.+`:       task.Texts{},
	`task#.+ \d+#description#.+`: task.Texts{},
	`task#.+ \d+#handoff#.+`:     task.Texts{},
	`task#.+ \d+#round#.+`:       task.Round{},
	`task#.+ \d+#superseded#.+`:  task.Supersession{},
	`task#.+ \d+#session#.+`:     task.Session{},
	`task#.+ \d+#lease#.+`:       task.Lease{},
	`key#.+ key`:                 identity.Key{},
	`keys .+`:                    identity.Key{},
	`parked .+`:                  table.Change{},

	`task#.+ lists`: nil, `workflow#.+`: nil, `workflows .+`: nil, `cast#.+`: nil, `lane#.+ queue#.+`: nil, `lane#.+ slot#.+`: nil,
	`list#all#.+`: nil, `list#workflow#.+`: nil, `list#step#.+`: nil, `list#state#.+`: nil, `list#attention#.+`: nil,
	`list#awaiting#.+`: nil, `list#agent#.+`: nil, `list#person#.+`: nil, `list#member#.+`: nil, `list#due#.+`: nil,
}

var kindsOfFormat2 = kindsOfFormat1.with(kinds{
	`task#.+ head`: task.Head{}, `agents .+`: identity.Agent{},
	`task#.+ \d+#journal#.+`: struct {
		task.Entry
		Enclosed []any `cbor:"40,keyasint"`
	}{},
	`people .+`: identity.Person{}, `groups index`: identity.GroupIndex{}, `group#.+ group`: &identity.Group{}, `rechecks .+`: identity.Recheck{},
	`audit#changes .+`: audit.Entry{}, `audit#ends#.+`: audit.Entry{},
	`source#.+ source`: []byte{}, `format format`: nil, `shards lists`: followup.Shards{}, `list#awaiting-group#.+`: nil, `list#with-person#.+`: nil, `list#with-group#.+`: nil,
	`key-uses .+`: task.Instant(0), `changes window`: nil,
	`list#open#.+`: nil, `list#outcome#.+`: nil, `list#ended#.+`: nil, `list#word#.+`: nil, `list#label#.+`: nil,
	`forge#.+ pull#.+`: inJSON{pullrequest.Record{}}, `forge#.+ bookmark`: inJSON{pullrequest.Bookmark{}},
	`forge#.+ lock`: inJSON{time.Time{}}, `forge#.+ account#.+`: inJSON{int64(0)},
	`outbox#.+ waiting#.+`: inJSON{outbox.Message{}}, `outbox#.+ given-up#.+`: inJSON{outbox.Message{}},
	`outbox#.+ failure`: inJSON{outbox.Failure{}}, `outbox#.+ delivered#.+`: nil,
}, `task#.+ lists`)

func (k kinds) with(more kinds, dropped string) kinds {
	all := maps.Clone(k)
	maps.Copy(all, more)
	delete(all, dropped)
	return all
}

// requireEach sorts items by kind. Each must have one, and no kind may be missing.
func (k kinds) requireEach(t *testing.T, items []table.Item) map[string][]table.Item {
	t.Helper()
	sorted := map[string][]table.Item{}
	for pattern := range k {
		key := regexp.MustCompile("^" + pattern + "$")
		items = slices.DeleteFunc(items, func(item table.Item) bool {
			matches := key.MatchString(item.Partition + " " + item.Sort)
			if matches {
				sorted[pattern] = append(sorted[pattern], item)
			}
			return matches
		})
	}
	require.Empty(t, harness.Map(items, func(item table.Item) table.Key { return item.Key }), "these items are of a new kind")
	require.ElementsMatch(t, slices.Collect(maps.Keys(k)), slices.Collect(maps.Keys(sorted)))
	return sorted
}

// The store passes over a field that it does not know, and the API does not show them all.
func TestEveryFieldOfEachFormatIsStillRead(t *testing.T) {
	t.Parallel()
	strict := harness.Must(cbor.DecOptions{ExtraReturnErrors: cbor.ExtraDecErrorUnknownField}.DecMode())(t)
	for stored, kinds := range map[fixture]kinds{format1: kindsOfFormat1, format2: kindsOfFormat2} {
		for pattern, items := range kinds.requireEach(t, itemsIn(t, stored.copy(t).DatabasePath())) {
			if kinds[pattern] == nil {
				continue
			}
			for _, item := range items {
				body := item.Body
				if kind, is := kinds[pattern].(inJSON); is {
					assert.NoError(t, json.Unmarshal(body, reflect.New(reflect.TypeOf(kind.record)).Interface(), json.RejectUnknownMembers(true)), "%v", item.Key)
					continue
				}
				if item.Partition != "parked" {
					body = harness.Must(s2.Decode(nil, body))(t)
				}
				assert.NoError(t, strict.Unmarshal(body, reflect.New(reflect.TypeOf(kinds[pattern])).Interface()), "%v", item.Key)
			}
		}
	}
}
