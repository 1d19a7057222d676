package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strconv"
	"sync"
	"time"
)

// sandbox is a function's process, and the part of Lambda's runtime API that it talks to.
type sandbox struct {
	program string
	pid     int
	started time.Time
	// askedAt is when the function first asked for an event.
	askedAt         func() time.Time
	events, answers chan []byte
}

// inSandbox starts a function, and stops it after use.
func (l *lab) inSandbox(program, awsURL string, use func(*sandbox)) {
	s := &sandbox{program: program, askedAt: sync.OnceValue(time.Now), events: make(chan []byte, 1), answers: make(chan []byte, 1)}
	runtime := httptest.NewServer(s)
	defer runtime.Close()
	cmd := exec.CommandContext(l.ctx, program)
	cmd.Stderr, cmd.Env = os.Stderr, []string{
		"AWS_LAMBDA_RUNTIME_API=" + runtime.Listener.Addr().String(), "AWS_ENDPOINT_URL=" + awsURL, "AWS_EC2_METADATA_DISABLED=true",
		"AWS_REGION=us-east-1", "AWS_ACCESS_KEY_ID=dummy", "AWS_SECRET_ACCESS_KEY=dummy", "HOME=" + l.dir,
		"QUORATE_STACK=quorate", "QUORATE_TABLE=quorate", "QUORATE_SIGNING_SECRET=quorate", "QUORATE_EVENT_BUS=quorate",
		"QUORATE_OUTBOX=" + awsURL + "/quorate",
	}
	s.started = time.Now()
	check(cmd.Start())
	defer func() {
		_ = cmd.Process.Kill() // It may have ended already.
		_ = cmd.Wait()
	}()
	s.pid = cmd.Process.Pid
	use(s)
}

func (s *sandbox) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method == http.MethodPost {
		s.answers <- must(io.ReadAll(r.Body))
		w.WriteHeader(http.StatusAccepted)
		return
	}
	s.askedAt()
	select {
	case event := <-s.events:
		w.Header().Set("Lambda-Runtime-Aws-Request-Id", "bench")
		w.Header().Set("Lambda-Runtime-Deadline-Ms", strconv.FormatInt(time.Now().Add(time.Minute).UnixMilli(), 10))
		must(w.Write(event))
	case <-r.Context().Done():
	}
}

func (s *sandbox) invoke(event []byte) {
	s.events <- event
	select {
	case answer := <-s.answers:
		var outcome struct {
			StatusCode        int
			ErrorMessage      string
			BatchItemFailures []any
		}
		check(json.Unmarshal(answer, &outcome))
		if outcome.StatusCode >= http.StatusMultipleChoices || outcome.ErrorMessage != "" || len(outcome.BatchItemFailures) > 0 {
			panic(fmt.Sprintf("%s answered %.300s", s.program, answer))
		}
	case <-time.After(time.Minute):
		panic(s.program + " did not answer")
	}
}
