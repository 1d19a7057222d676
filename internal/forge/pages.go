package forge

import (
	"maps"
	"slices"
	"time"
)

// maxPages bounds the reading of a list of pull requests.
const maxPages = 200

// Pages reads one page of a list of pull requests, counted from 1, and says whether another follows.
type Pages func(page int) (found []PullRequest, more bool, err error)

// All reads a list that is in order of creation, and may change meanwhile. One that closes moves the rest towards the first page,
// past a reader who is going forwards, and one that reopens does the opposite. So the pages are read forwards, and then back.
func (read Pages) All() ([]PullRequest, error) {
	byNumber := map[int]PullRequest{}
	for page, step := 1, 1; page > 0; page += step {
		if page > maxPages {
			return nil, ErrCutShort
		}
		found, more, err := read(page)
		if err != nil {
			return nil, err
		}
		for _, pr := range found {
			byNumber[pr.Number] = pr
		}
		if !more {
			step = -1
		}
	}
	return slices.SortedFunc(maps.Values(byNumber), func(a, b PullRequest) int { return a.Number - b.Number }), nil
}

// BackTo reads a list that has the latest update first, to the end of the page that goes back past a time.
// One that is updated meanwhile moves to the front, so it hides no other, and is there for the next reading.
func (read Pages) BackTo(since time.Time) (recent []PullRequest, err error) {
	for page := 1; page <= maxPages; page++ {
		found, more, err := read(page)
		if err != nil {
			return nil, err
		}
		if recent = append(recent, found...); !more || len(found) == 0 || since.IsZero() || found[len(found)-1].UpdatedAt.Before(since) {
			return recent, nil
		}
	}
	return nil, ErrCutShort
}
