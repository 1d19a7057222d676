package stories

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"quorate/internal/api"
	"quorate/test/harness"
)

func TestEachDeciderIsGivenTheSubmissionThatTheyLastJudged(t *testing.T) {
	harness.Each(t, func(t *testing.T, w *harness.World) {
		ann, ben := w.Person("ann"), w.Person("ben")
		lastJudged := func(decider harness.Actor, id string) *api.JudgedSubmission {
			return harness.Must(decider.API.LastJudged(t.Context(), id))(t).Submission
		}
		created := w.Create(harness.At("review"), harness.Reviewers("@ann", "@ben"), harness.Revision("r1", "auth/login.go"))
		id := created.ID
		assert.Nil(t, lastJudged(ann, id))
		assert.Nil(t, lastJudged(ann, w.Create(harness.On("")).ID))

		ann.Approve(id)
		first := &api.JudgedSubmission{Number: 1, Round: 1, StepID: "review", Title: created.Title, Description: created.Description, Handoff: created.Handoff}
		assert.Equal(t, first, lastJudged(ann, id))
		ben.RequestChanges(id, "No tests.")
		ann.Decide(id, "approved", "This is given at no gate.")

		second := harness.Must(w.API.Submit(t.Context(), id, api.NewSubmission{Title: new("Renamed"), Description: new("With tests"), Handoff: &api.Handoff{}}))(t).Task
		ben.RequestChanges(id, "Still none.")
		// More rounds follow than one call reads.
		for _, revision := range "abcdefghijkl" {
			w.Submit(id, string(revision))
		}
		assert.Equal(t, first, lastJudged(ann, id))
		assert.Equal(t, &api.JudgedSubmission{Number: 2, Round: second.Round, StepID: "review", Title: "Renamed", Description: "With tests"}, lastJudged(ben, id))
		assert.Nil(t, lastJudged(w.Actor, id))
	})
}
