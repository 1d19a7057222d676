package stories

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"quorate/internal/api"
	"quorate/test/harness"
)

func pagedTaskIDs(t *testing.T, w *harness.World, filter api.TaskFilter, limit int) []string {
	t.Helper()
	return idsOfTasks(pagedBy(t, limit, func(p api.Page) (api.TaskList, error) { return w.API.Tasks(t.Context(), filter, p) }, api.TaskList.Items))
}

func TestAStepListsItsTasksByArrivalWhateverTheirWorkflow(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		other := unanimousReview(w)
		w.Create(harness.ID("moved"), harness.At("backlog"))
		w.Create(harness.ID("first"), other)
		w.Create(harness.ID("second"))
		w.Create(harness.ID("third"), other)
		w.Move("moved", "work")
		atWork := api.TaskFilter{StepID: "work"}
		w.AwaitListed(atWork, "first", "second", "third", "moved")

		for _, limit := range []int{1, 3, 0} {
			assert.Equal(t, []string{"moved", "third", "second", "first"}, pagedTaskIDs(t, w, atWork, limit), "pages of %d", limit)
		}
	})
}

// A list is stored in a section for each workflow. Here the sections are longer than a page, and of unequal lengths.
func TestALongListOverSeveralWorkflowsReadsTheSameAtAnyPageSize(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		for _, id := range []string{"a", "b", "c"} {
			w.Push(fmt.Sprintf("{id: %s, steps: [{id: inbox}, {id: done}]}", id))
		}
		const pattern = "aaabaacabbaaaaab"
		var want []string
		for n := range w.Size(200, len(pattern)) {
			at := n % len(pattern)
			want = append(want, w.Create(harness.ID(fmt.Sprint("t", n)), harness.On(pattern[at:at+1])).ID)
		}
		slices.Reverse(want)
		w.Deliver()

		for _, limit := range []int{w.Size(1, 2), 7, 0} {
			assert.Equal(t, want, pagedTaskIDs(t, w.World, api.TaskFilter{StepID: "inbox", Brief: true}, limit), "pages of %d", limit)
		}
	})
}
