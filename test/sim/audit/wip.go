package audit

// lane returns the tasks that stand at the same step as l, under a version that limits it.
func (a *Auditor) lane(l *life) (placed, queued []*life) {
	for _, other := range a.lives {
		switch {
		case other.head.Deleted, other.outcome != "", other.flow.ID != l.flow.ID, other.stepID != l.stepID, other.step().WIPLimit == 0:
		case other.queued:
			queued = append(queued, other)
		default:
			placed = append(placed, other)
		}
	}
	return placed, queued
}

// admitted checks the limit in two ways, since a migration may put a step over it, and versions may differ on it.
func (c *commit) admitted() {
	limit := c.step().WIPLimit
	c.require(c.queued, WIPLimits, "%s was admitted twice", c.head.ID)
	c.queued, c.placedAt, c.admittedUnder = false, c.now(), limit
	// A task whose gate opens as it is admitted leaves in the same commit, and never holds a place.
	if limit == 0 || c.head.StepID != c.stepID {
		return
	}
	placed, _ := c.lane(c.life)
	admitted, highest, thereAllAlong := 0, 0, 0
	for _, l := range placed {
		if l.admittedUnder > 0 {
			admitted, highest = admitted+1, max(highest, l.admittedUnder)
		}
		if l.placedAt+c.bounds.Spread < c.request.began {
			thereAllAlong++
		}
	}
	c.require(admitted <= highest && thereAllAlong < limit, WIPLimits, "%s made %d tasks at %s, whose limit is %d", c.head.ID, len(placed), c.stepID, limit)
}

func (c *commit) checkPlace() {
	place := c.head.Place
	c.require(c.queued == (place.Limit > 0 && place.Slot == ""), WIPLimits, "%s has the place %+v, and its journal says queued=%t", c.head.ID, place, c.queued)
}

// checkQueue is for a system at rest, in which the first in a queue waits only for want of room.
func (a *Auditor) checkQueue(l *life) {
	placed, queued := a.lane(l)
	for _, other := range queued {
		if other != l && other.head.Place.Since <= l.head.Place.Since {
			return
		}
	}
	a.require(!l.queued || len(placed) >= l.step().WIPLimit, WIPLimits, "%s waits at %s, which has room", l.head.ID, l.stepID)
}
