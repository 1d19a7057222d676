package worker

import (
	"context"
	"sync"
	"time"

	"quorate/internal/base/sleep"
)

const (
	firstPause   = time.Second
	longestPause = 5 * time.Minute
)

// pace spaces out claims while runs keep failing, so that one cause, such as a usage limit, does not fail the whole queue.
type pace struct {
	mu        sync.Mutex
	failures  int
	pause     time.Duration
	notBefore time.Time
}

// failed doubles the pause.
func (p *pace) failed() (failures int, pause time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.failures++
	p.pause = min(max(2*p.pause, firstPause), longestPause)
	p.notBefore = time.Now().Add(p.pause)
	return p.failures, p.pause
}

func (p *pace) succeeded() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.failures, p.pause, p.notBefore = 0, 0, time.Time{}
}

// wait returns when a run may be claimed. It looks again each second, since a turn under way may end the pause.
func (p *pace) wait(ctx context.Context) error {
	for left := p.admit(); left > 0; left = p.admit() {
		if err := sleep.For(ctx, min(left, time.Second)); err != nil {
			return err
		}
	}
	return nil
}

// admit returns what is left of the pause. If nothing is, it starts another, so that a failing worker does not fill all its room at once.
func (p *pace) admit() time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	left := time.Until(p.notBefore)
	if left <= 0 {
		p.notBefore = time.Now().Add(p.pause)
	}
	return left
}
