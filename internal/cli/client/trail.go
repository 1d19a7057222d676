package client

import (
	"context"
	"encoding/json"
	"slices"

	"quorate/internal/api"
	"quorate/internal/base/limits"
	"quorate/internal/task"
)

// TrailLine is a line of a task's audit trail, with its particulars in their own types.
type TrailLine struct {
	Seq    int64
	Round  int
	Action task.Action
	// Decision is filled for a verdict, and Details for any other action.
	Decision api.Decision
	Details  api.Details
}

// LastSeq returns the number of the latest line of a task's trail.
func (c Client) LastSeq(ctx context.Context, id string) (int64, error) {
	for page, err := range Pages(1, func(page api.Page) (api.ActivityList, error) { return c.RecentActivity(ctx, id, page) }) {
		if err != nil {
			return 0, err
		}
		if len(page.Activity) > 0 {
			return page.Activity[0].Seq, nil
		}
	}
	return 0, nil
}

// TrailAfter returns the lines of a task's trail that follow the one numbered seq, oldest first.
func (c Client) TrailAfter(ctx context.Context, id string, seq int64) (lines []TrailLine, err error) {
	defer func() { slices.Reverse(lines) }()
	size := limits.DefaultPageSize
	if seq == 0 {
		size = limits.MaxPageSize // No line of a page will be wasted.
	}
	for page, err := range Pages(size, func(page api.Page) (api.ActivityList, error) { return c.RecentActivity(ctx, id, page) }) {
		if err != nil {
			return nil, err
		}
		for _, activity := range page.Activity {
			if activity.Seq <= seq {
				return lines, nil
			}
			line, err := trailLine(activity)
			if err != nil {
				return nil, err
			}
			lines = append(lines, line)
		}
	}
	return lines, nil
}

func trailLine(activity api.Activity) (TrailLine, error) {
	line := TrailLine{Seq: activity.Seq, Round: activity.Round, Action: task.Action(activity.Action)}
	var particulars any = &line.Details
	if line.Action == task.DecisionRecorded {
		particulars = &line.Decision
	}
	data, _ := json.Marshal(activity.Details) // It was JSON a moment ago.
	err := json.Unmarshal(data, particulars)
	return line, err
}
