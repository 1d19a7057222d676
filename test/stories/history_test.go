package stories

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"quorate/internal/api"
	"quorate/test/harness"
)

// A short text or a small round is stored in its commit's journal entry, and a larger one apart.

func TestTextsOfEachSizeComeBackWhole(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		short, long := "Short", strings.Repeat("限", 1000)
		for _, texts := range [][3]string{{short, long, short}, {long, short, long}} {
			id := w.Create(func(task *api.NewTask) {
				task.Title, task.Description, task.Handoff.Summary = texts[0], texts[1], texts[2]
			}).ID
			task := w.Task(id)
			assert.Equal(t, texts, [3]string{task.Title, task.Description, task.Handoff.Summary})

			task = harness.Must(w.API.EditTask(t.Context(), id, api.TaskEdit{Description: &texts[0]}))(t)
			assert.Equal(t, [3]string{texts[0], texts[0], texts[2]}, [3]string{task.Title, task.Description, task.Handoff.Summary})
		}
	})
}

func TestARoundKeepsEachLateVerdictAsItGrowsWhateverItsNumber(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("ada")
		var late []harness.Actor
		for n := range 6 {
			late = append(late, w.Person(fmt.Sprint(n, strings.Repeat("é", 100))))
		}
		id := w.Create(harness.At("review"), harness.Reviewers("ada")).ID
		for _, roundsToPass := range []int{0, 8} {
			for range roundsToPass {
				w.Move(id, "review")
				w.Move(id, "work")
			}
			round := w.Move(id, "review").Round
			w.Move(id, "work")
			for n, person := range late {
				harness.Must(person.API.RequestChanges(t.Context(), id, api.ChangeRequest{Comment: "Too late.", Round: round}))(t)
				assert.Len(t, w.Decisions(id), n+1, "round %d", round)
			}
		}
	})
}
