package paging_test

import (
	"encoding/base64"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/internal/engine"
	"quorate/internal/identity"
	"quorate/internal/task"
	"quorate/test/harness"
	"quorate/test/testenv"
)

// FuzzCursor gives every list a cursor, both as it is and encoded as a real one would be.
// A list answers with a page or says that the cursor is invalid, and never fails in any other way.
func FuzzCursor(f *testing.F) {
	ctx, admin := f.Context(), &engine.Caller{Caller: identity.Operator()}
	stack := harness.Serve(f, testenv.SQLite(f)).Stack
	e, directory := stack.Engine, stack.Directory
	_, err := e.CreateTask(ctx, admin, api.NewTask{ID: "t", Title: "t", StepID: "review", Reviewers: []api.Nominee{{UserID: "ada"}}})
	require.NoError(f, err)
	for range 2 {
		_, err = e.Record(ctx, admin, "t", task.Approve("", task.Judged{}))
		require.NoError(f, err)
	}

	lists := map[string]func(api.Page) error{
		"activity":  func(p api.Page) error { return errorOf(e.Activity(ctx, admin, "t", p)) },
		"agents":    func(p api.Page) error { return errorOf(directory.Agents(ctx, admin.Caller, p)) },
		"open":      func(p api.Page) error { return errorOf(e.Tasks(ctx, admin, api.TaskFilter{}, p)) },
		"decisions": func(p api.Page) error { return errorOf(e.Decisions(ctx, admin, "t", true, p)) },
		"inbox":     func(p api.Page) error { return errorOf(e.Inbox(ctx, admin, p)) },
		"keys":      func(p api.Page) error { return errorOf(directory.Keys(ctx, admin.Caller, p)) },
		"groups":    func(p api.Page) error { return errorOf(directory.Groups(ctx, admin.Caller, p)) },
		"people":    func(p api.Page) error { return errorOf(directory.People(ctx, admin.Caller, p)) },
		"step":      func(p api.Page) error { return errorOf(e.Tasks(ctx, admin, api.TaskFilter{StepID: "review"}, p)) },
		"migration": func(p api.Page) error { return errorOf(e.Migrate(ctx, admin, "office-default", false, p)) },
		"runs":      func(p api.Page) error { return errorOf(e.Runs(ctx, admin, "t", p)) },
		"sessions":  func(p api.Page) error { return errorOf(e.Sessions(ctx, admin, "t", p)) },
		"workflows": func(p api.Page) error { return errorOf(e.Workflows(ctx, admin, p)) },

		"recent-activity": func(p api.Page) error { return errorOf(e.RecentActivity(ctx, admin, "t", p)) },
	}
	cursorAt := func(list, position string) string {
		return base64.RawURLEncoding.EncodeToString([]byte(list + "#" + position))
	}
	for name, list := range lists {
		require.NoError(f, list(api.Page{Cursor: cursorAt(name, "1")}), "cursors have changed their form, and this test must follow")
		require.True(f, refusal.Invalid.Is(list(api.Page{Cursor: cursorAt("other", "1")})), name)
	}

	for _, seed := range []string{"", "0", "2.3", "-1", "4611686018427387903.0", "99999999999999999999", "#", "\x00", "\xff", strings.Repeat("é", 350), strings.Repeat("x", 2000)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for name, list := range lists {
			for _, cursor := range []string{text, cursorAt(name, text)} {
				if err := list(api.Page{Cursor: cursor}); err != nil {
					require.True(t, refusal.Invalid.Is(err), "%s: %v", name, err)
				}
			}
		}
	})
}

func errorOf[T any](_ T, err error) error { return err }
