package engine

import (
	"hash/crc32"
	"sync"
)

// commitLocks line up one process's commits to the same task, so that they do not waste attempts
// on each other. They only save work: the commit's condition is what keeps them right.
type commitLocks [1024]commitLock

type commitLock struct {
	sync.Mutex
	// The last commit made under this lock.
	taskID  string
	version int64
}

// lockHold is a command's hold on its task's lock, kept across its retries.
type lockHold struct{ held *commitLock }

// take waits for the lock, and reports whether the version that was read has been overtaken meanwhile.
func (p *lockHold) take(locks *commitLocks, taskID string, read int64) (stale bool) {
	if p.held != nil {
		return false
	}
	p.held = &locks[crc32.ChecksumIEEE([]byte(taskID))%uint32(len(locks))]
	p.held.Lock()
	return p.held.taskID == taskID && p.held.version > read
}

func (p *lockHold) wrote(taskID string, version int64) {
	p.held.taskID, p.held.version = taskID, version
}

func (p *lockHold) release() {
	if p.held != nil {
		p.held.Unlock()
		p.held = nil
	}
}
