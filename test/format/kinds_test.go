package format_test

import (
	"maps"
	"reflect"
	"regexp"
	"slices"
	"testing"

	"github.com/fxamacker/cbor/v2"
	"github.com/klauspost/compress/s2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/engine"
	"quorate/internal/storage/table"
	"quorate/internal/task"
	"quorate/internal/workflow"
	"quorate/test/harness"
)

// kinds maps each pattern of keys to the record in its items. With nil, the key says everything.
var kinds = map[string]any{
	`task#.+ head`:               task.Head{},
	`task#.+ lists`:              engine.Projection{},
	`task#.+ \d+#journal#.+`:     task.Entry{},
	`task#.+ \d+#title#.+`:       task.Texts{},
	`task#.+ \d+#description#.+`: task.Texts{},
	`task#.+ \d+#handoff#.+`:     task.Texts{},
	`task#.+ \d+#round#.+`:       task.Round{},
	`task#.+ \d+#superseded#.+`:  task.Supersession{},
	`task#.+ \d+#session#.+`:     task.Session{},
	`task#.+ \d+#lease#.+`:       task.Lease{},
	`workflow#.+`:                workflow.Workflow{},
	`workflows .+`:               api.WorkflowVersion{},
	`agents .+`:                  engine.Agent{},
	`key#.+ key`:                 engine.Key{},
	`keys .+`:                    engine.Key{},
	`parked .+`:                  table.Change{},

	`cast#.+`: nil, `lane#.+ queue#.+`: nil, `lane#.+ slot#.+`: nil,
	`list#all#.+`: nil, `list#workflow#.+`: nil, `list#step#.+`: nil, `list#state#.+`: nil, `list#attention#.+`: nil,
	`list#awaiting#.+`: nil, `list#agent#.+`: nil, `list#person#.+`: nil, `list#member#.+`: nil, `list#due#.+`: nil,
}

// requireEveryKind sorts items by kind. Each must have one, and no kind may be missing.
func requireEveryKind(t *testing.T, items []table.Item) map[string][]table.Item {
	t.Helper()
	sorted := map[string][]table.Item{}
	for pattern := range kinds {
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
	require.ElementsMatch(t, slices.Collect(maps.Keys(kinds)), slices.Collect(maps.Keys(sorted)))
	return sorted
}

// The store passes over a field that it does not know, and the API does not show them all.
func TestEveryFieldOfFormat1IsStillRead(t *testing.T) {
	t.Parallel()
	strict := harness.Must(cbor.DecOptions{ExtraReturnErrors: cbor.ExtraDecErrorUnknownField}.DecMode())(t)
	for pattern, items := range requireEveryKind(t, itemsIn(t, format1.copy(t).DatabasePath())) {
		if kinds[pattern] == nil {
			continue
		}
		for _, item := range items {
			body := item.Body
			if item.Partition != "parked" {
				body = harness.Must(s2.Decode(nil, body))(t)
			}
			assert.NoError(t, strict.Unmarshal(body, reflect.New(reflect.TypeOf(kinds[pattern])).Interface()), "%v", item.Key)
		}
	}
}
