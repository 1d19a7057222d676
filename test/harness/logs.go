package harness

import (
	"bytes"
	"encoding/json"
	"strings"
	"sync"
)

// Logs collects a server's log.
type Logs struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (l *Logs) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *Logs) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

// Records returns the records whose message starts with prefix, without their times and request ids.
func (l *Logs) Records(prefix string) (records []map[string]any) {
	for line := range strings.Lines(l.String()) {
		var record map[string]any
		if err := json.Unmarshal([]byte(line), &record); err != nil {
			panic("a line of the log is not JSON: " + line)
		}
		if message, _ := record["msg"].(string); strings.HasPrefix(message, prefix) {
			delete(record, "time")
			delete(record, "request_id")
			records = append(records, record)
		}
	}
	return records
}
