package task

import (
	"slices"
	"strconv"
)

// Lane is a step with a WIP limit, across all versions of its workflow.
type Lane struct {
	WorkflowID string `cbor:"1,keyasint"`
	StepID     string `cbor:"2,keyasint"`
}

// Place is a task's standing in a lane: a ticket in its queue, or one of its slots.
// The store keeps an item for each place, written with the head. A slot's item
// can be created only once, and that is what makes the count transactional.
type Place struct {
	Lane  Lane    `cbor:"1,keyasint"`
	Limit int     `cbor:"2,keyasint"`
	Since Instant `cbor:"3,keyasint"`
	Slot  string  `cbor:"4,keyasint,omitempty"`
}

// Queued reports whether the task waits to be admitted to its step.
func (h *Head) Queued() bool { return h.Place != Place{} && h.Place.Slot == "" }

// freeSlot returns the first slot that is not taken, or "" if the lane is full.
// Rivals choose the same one, so all but one of them lose.
func freeSlot(taken []string, limit int) string {
	for n := 0; len(taken) < limit; n++ {
		if slot := strconv.Itoa(n); !slices.Contains(taken, slot) {
			return slot
		}
	}
	return ""
}

// joinQueue queues an arriving task if its step has a limit. A new round at the same step keeps the place that it had.
func (c *Change) joinQueue() {
	switch lane := (Lane{c.WorkflowID, c.StepID}); {
	case c.Step.WIPLimit == 0:
		c.Place = Place{}
	case c.Place.Lane != lane:
		c.Place = Place{Lane: lane, Limit: c.Step.WIPLimit, Since: c.now}
		c.log(Event{Action: TaskQueued, To: c.StepID})
	}
}

// Admit gives a task that is queued in a lane a slot, if one is free, and carries out the entry actions that waited for it.
type Admit struct{ Lane Lane }

func (a Admit) apply(c *Change) error {
	if !c.Queued() || c.Place.Lane != a.Lane {
		return nil
	}
	taken, err := c.world.TakenSlots(a.Lane, c.Place.Limit)
	if c.Place.Slot = freeSlot(taken, c.Place.Limit); err != nil || c.Queued() {
		return err
	}
	return c.admit()
}

func (c *Change) admit() error {
	candidates, err := c.candidatesFor(c.Task)
	if err != nil {
		return err
	}
	c.log(Event{Action: TaskAdmitted, To: c.StepID})
	c.enter(candidates, c.entryWakes())
	return nil
}

// adoptLimit follows a migration that adds, changes or drops the step's limit.
func (c *Change) adoptLimit() error {
	wasQueued := c.Queued()
	switch limit := c.Step.WIPLimit; {
	case limit == 0:
		if c.Place = (Place{}); wasQueued {
			return c.admit()
		}
	case c.Place == Place{}:
		// Work that is under way goes on, and counts against the new limit.
		c.Place = Place{Lane: Lane{c.WorkflowID, c.StepID}, Limit: limit, Since: c.now, Slot: "migrated:" + c.ID}
	case wasQueued:
		c.Place.Limit = limit
	}
	return nil
}
