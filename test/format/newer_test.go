package format_test

import (
	"database/sql"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"quorate/internal/storage/store"
	"quorate/localstack"
	"quorate/test/binary"
	"quorate/test/harness"
)

const advice = "written by a newer Quorate"

// fromTheFuture returns a data folder in which the items that an SQL condition picks claim the next format.
func fromTheFuture(t *testing.T, which string) localstack.Folder {
	folder := format1.copy(t)
	db := harness.Must(sql.Open("sqlite", folder.DatabasePath()))(t)
	defer db.Close()
	harness.Must(db.ExecContext(t.Context(), "UPDATE items SET format = ? WHERE "+which, store.Format+1))(t) //nolint:gosec // The test's own text.
	return folder
}

// This is a rollback: the keys are old, and let a request get as far as the data that is not.
func TestANewerFormatIsRefusedClearlyAndLeftAlone(t *testing.T) {
	t.Parallel()
	for name, load := range stores {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			o := format1.open(t, load(t, fromTheFuture(t, "pk NOT LIKE 'key#%'")))
			assertRefused := func(request string, answer harness.Response) {
				assert.Equal(t, http.StatusInternalServerError, answer.Status, "%s: %s", request, answer.Body)
				assert.Contains(t, answer.Refusal().Message, advice, request)
			}
			for _, then := range o.Exchanges {
				if then.Status == http.StatusOK && then.Route != "/workflows/office-default" { // That one is built in.
					assertRefused(then.Route, o.as(then.Holder).Send(http.MethodGet, then.Route, nil))
				}
			}
			for _, request := range []string{
				`POST /tasks/at-gate/approve {}`, `POST /tasks {"id": "deleted", "title": "t"}`, `DELETE /tasks/shipped `,
				`POST /agents {"id": "gone"}`, `DELETE /agents/ada `, `POST /workflows {"id": "release", "steps": [{"id": "a"}]}`,
			} {
				parts := strings.SplitN(request, " ", 3)
				assertRefused(request, o.Send(parts[0], parts[1], parts[2]))
			}
			assert.ErrorContains(t, o.server.Stack.Followup.Sweep(t.Context()), advice)
			assert.Zero(t, o.table.CommitCount())
		})
	}
}

func TestTheCommandDoesNotStartOnAFolderOfANewerFormat(t *testing.T) {
	t.Parallel()
	folder := fromTheFuture(t, "TRUE")
	before := itemsIn(t, folder.DatabasePath())

	result := binary.Shell{}.Run(t, "serve", "--addr", "127.0.0.1:0", "--data", string(folder))

	assert.NotZero(t, result.Code)
	assert.Contains(t, result.Stderr, advice)
	assert.Equal(t, before, itemsIn(t, folder.DatabasePath()))
}
