package sim

import (
	"fmt"
	"iter"
	"runtime/debug"
	"time"
)

// scheduler runs coroutines one at a time, in order of simulated time.
type scheduler struct {
	now      time.Duration
	sleepers []*coroutine
	current  *coroutine
	over     bool
}

type coroutine struct {
	wakeAt time.Duration
	resume func() (struct{}, bool)
	stop   func()
	yield  func(struct{}) bool
}

func (s *scheduler) elapsed() time.Duration { return s.now }

func (s *scheduler) spawn(body func()) {
	c := &coroutine{wakeAt: s.now}
	c.resume, c.stop = iter.Pull(func(yield func(struct{}) bool) {
		// The panic comes out of resume, whose stack does not show where it began.
		defer func() {
			if cause := recover(); cause != nil {
				panic(fmt.Sprintf("%v\n%s", cause, debug.Stack()))
			}
		}()
		c.yield = yield
		body()
	})
	s.sleepers = append(s.sleepers, c)
}

// step runs the next coroutine until it sleeps again or ends.
func (s *scheduler) step() {
	next := 0
	for i, c := range s.sleepers {
		if c.wakeAt < s.sleepers[next].wakeAt {
			next = i
		}
	}
	s.current = s.sleepers[next]
	s.now = s.current.wakeAt
	if _, alive := s.current.resume(); !alive {
		s.sleepers = append(s.sleepers[:next], s.sleepers[next+1:]...)
	}
}

// sleep lets the others run. It reports false once the simulation is over, and the caller must then return.
func (s *scheduler) sleep(d time.Duration) bool {
	if s.over {
		return false
	}
	s.current.wakeAt = s.now + d
	return s.current.yield(struct{}{})
}

// skip lets a long time pass in which nobody runs.
func (s *scheduler) skip(d time.Duration) {
	s.now += d
	for _, c := range s.sleepers {
		c.wakeAt += d
	}
}

func (s *scheduler) shutDown() {
	s.over = true
	for _, c := range s.sleepers {
		c.stop()
	}
}
