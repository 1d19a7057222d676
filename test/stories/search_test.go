package stories

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/test/harness"
)

func titled(id, title string, labels ...string) harness.TaskOption {
	return func(task *api.NewTask) { task.ID, task.Title, task.Labels = id, title, labels }
}

func idsOf(tasks []api.Task) []string {
	return harness.Map(tasks, func(task api.Task) string { return task.ID })
}

func TestASearchFindsEveryWordInAnyOrderCaseAndScript(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Create(titled("limit", "Add rate-limiting to the API of Café Łódź: όριο, мой", "Backend"))
		w.Create(titled("dropped", "Rate the STRASSE of Zoë", "backend"))
		w.Create(titled("tokyo", "東京都のAPIを直す 🚦 İzmir ışık"))
		w.Create(titled("renamed", "Исправить ошибку"))
		w.Create(titled("shipped", "Gone out"), harness.At("done"))
		w.Create(titled("deleted", "Rate nothing"))
		harness.Must(w.API.Cancel(t.Context(), "dropped", "Not needed."))(t)
		w.Deliver()
		harness.Must(w.API.EditTask(t.Context(), "renamed", api.TaskEdit{Title: new("Исправить ЛИМИТ, no limit")}))(t)
		require.NoError(t, w.API.DeleteTask(t.Context(), "deleted"))
		w.Deliver()

		for filter, want := range map[api.TaskFilter][]string{
			{Query: "rate"}:                       {"limit", "dropped"},
			{Query: "  api, RATE "}:               {"limit"},
			{Query: "straße zoe\u0308"}:           {"dropped"},
			{Query: "京都 ａｐｉ"}:                     {"tokyo"},
			{Query: "izmir IŞIK"}:                 {"tokyo"},
			{Query: "都京"}:                         nil,
			{Query: "🚦"}:                          {"tokyo"},
			{Query: "лимит исправить"}:            {"renamed"},
			{Query: "ошибку"}:                     nil,
			{Query: "limit"}:                      {"limit", "renamed"},
			{Query: "cafe lodz ΟΡΙΟ"}:             {"limit"},
			{Query: "zoe ráte"}:                   {"dropped"},
			{Query: "мои"}:                        nil,
			{Query: "?!"}:                         nil,
			{Query: "rate", Outcome: "open"}:      {"limit"},
			{Query: "rate", Outcome: "cancelled"}: {"dropped"},
			{Query: "rate", Outcome: "ended"}:     {"dropped"},
			{Outcome: "ended"}:                    {"shipped", "dropped"},
			{Outcome: "ended", StepID: "work"}:    {"dropped"},
			{Query: "rate", Attention: "true"}:    {"limit"},
			{Label: "BACKEND"}:                    {"limit", "dropped"},
			{Label: "backend", Query: "zoë"}:      {"dropped"},
			{StepID: "work"}:                      {"renamed", "tokyo", "limit", "dropped"},
		} {
			assert.Equal(t, want, idsOf(w.Tasks(filter)), "%+v", filter)
		}
	})
}

func TestAFilterReadsNoEndedTaskThatItCannotMatch(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Create(titled("ended", "Shipped"), harness.At("done"))
		w.Deliver()
		w.Table.Fail(harness.Reads("task#ended"), assert.AnError)
		for _, filter := range []api.TaskFilter{
			{State: "awaiting", StepID: "done"}, {Outcome: "open"}, {Outcome: "rejected", StepID: "done"}, {Query: "unshipped"}, {Label: "none"}, {StepID: "work"},
		} {
			assert.Empty(t, w.Tasks(filter), "%+v", filter)
		}
	})
}

func TestASearchOfLongListsPagesWithNothingMissedOrRepeated(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		var open, ended []string
		for n := range w.Size(700, 14) {
			title := map[bool]string{true: "even ", false: "odd "}[n%2 == 0] + map[bool]string{true: "third", false: "other"}[n%3 == 0 && (n < 100 || n > 550)]
			id, found := fmt.Sprint("t", n), &open
			options := []harness.TaskOption{titled(id, title), harness.At("backlog")}
			if n%4 == 0 {
				options, found = append(options, harness.At("done")), &ended
			}
			if w.Create(options...); title == "even third" {
				*found = slices.Insert(*found, 0, id)
			}
		}
		w.Deliver()
		for _, size := range []int{7, 100} {
			paged := pagedBy(t, size, func(p api.Page) (api.TaskList, error) {
				return w.API.Tasks(t.Context(), api.TaskFilter{Query: "third even"}, p)
			},
				func(l api.TaskList) []api.Task { return l.Tasks })
			assert.Equal(t, slices.Concat(open, ended), idsOf(paged))
		}
	})
}
