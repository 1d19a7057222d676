package forge

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// pagesOf serves two to a page. Each pull request was updated as many hours ago as its number.
func pagesOf(list func(call int) []int) Pages {
	calls := 0
	return func(page int) (found []PullRequest, more bool, err error) {
		calls++
		numbers := list(calls)
		for _, number := range numbers[min(2*page-2, len(numbers)):min(2*page, len(numbers))] {
			found = append(found, PullRequest{Number: number, UpdatedAt: hoursAgo(number)})
		}
		return found, 2*page < len(numbers), nil
	}
}

func hoursAgo(hours int) time.Time { return time.Date(2026, time.June, 1, -hours, 0, 0, 0, time.UTC) }

func TestOneThatClosesOrReopensBetweenTwoPagesHidesNoOther(t *testing.T) {
	with, without := []int{1, 2, 3, 4, 5, 6, 7}, []int{2, 3, 4, 5, 6, 7}
	for _, lists := range [][2][]int{{with, without}, {without, with}} {
		for changesAfter := range 8 {
			all, err := pagesOf(func(call int) []int { return lists[min(max(call-changesAfter, 0), 1)] }).All()
			require.NoError(t, err)
			assert.Len(t, slices.DeleteFunc(all, func(pr PullRequest) bool { return pr.Number == 1 }), len(without), changesAfter)
		}
	}
}

func TestRecentOnesAreReadAsFarAsThePageThatGoesBackFarEnough(t *testing.T) {
	for since, want := range map[time.Time]int{{}: 2, hoursAgo(1): 2, hoursAgo(2): 4, hoursAgo(9): 5} {
		recent, err := pagesOf(func(int) []int { return []int{1, 2, 3, 4, 5} }).BackTo(since)
		require.NoError(t, err)
		assert.Len(t, recent, want, since)
	}
}
