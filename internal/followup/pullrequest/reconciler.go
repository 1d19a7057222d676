// Package pullrequest keeps each pull request's task, commit status and comment in line with one another.
//
// Nothing is believed but a fresh read of the forge: a webhook, a change of the task and the sweep only say where to look.
// So messages may be lost, repeated or reordered. One repository is worked on by one attempt at a time,
// so an older read never overwrites what a newer one wrote.
package pullrequest

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"quorate/internal/base/environment"
	"quorate/internal/base/refusal"
	"quorate/internal/base/sleep"
	"quorate/internal/engine"
	"quorate/internal/followup/outbox"
	"quorate/internal/forge"
	"quorate/internal/identity"
	"quorate/internal/task"
)

// SweepEvery is how long a lost webhook can go unnoticed.
const SweepEvery = 5 * time.Minute

const (
	// A lock outlasts the attempt that took it, and any request that the attempt left on its way.
	lockTime = outbox.MaxTimeout + 10*time.Second
	// lockWait leaves most of an attempt's time for its work.
	lockWait = 15 * time.Second
)

// Reconciler serves one forge.
type Reconciler struct {
	// Name is the forge's in the settings and in logins.
	Name  string
	Forge forge.Forge
	// Workflows maps a repository, or a pattern, to a workflow.
	Workflows map[string]string
	// PublicURL starts the links to tasks.
	PublicURL string

	Engine    *engine.Engine
	Directory *identity.Directory
	Ledger    Ledger
}

// job is a message's body. A Hint that names only a repository asks for that repository's sweep.
type job struct {
	forge.Hint
	// TaskID, in place of a hint, is a task that has changed.
	TaskID string `json:",omitempty"`
	// Verify asks whether a released pull request's status and reviews are as they were.
	Verify bool `json:",omitempty"`
	// Swept means that the next sweep will ask again.
	Swept bool `json:",omitempty"`
}

// Receiver returns the forge's place in an outbox.
func (r *Reconciler) Receiver(kind string, box *outbox.Outbox) outbox.Receiver {
	return outbox.Receiver{
		Name: r.receiverName(), Type: kind, Timeout: outbox.MaxTimeout, Hook: r.hook, Follow: r.follow, Sweep: r.sweep, SweepEvery: SweepEvery,
		Deliver: func(ctx context.Context, m outbox.Message) error { return paced(r.deliver(ctx, m, box), r.now()) },
		Test: func(ctx context.Context, _ string) error {
			_, err := r.Forge.Repositories(ctx)
			return err
		},
	}
}

func (r *Reconciler) receiverName() string { return outbox.ForgePrefix + r.Name }

func (r *Reconciler) now() time.Time { return r.Directory.Environment.Now() }

func paced(err error, now time.Time) error {
	if limited, ok := errors.AsType[*forge.RateLimitError](err); ok {
		return outbox.Pause(err, limited.Until.Sub(now))
	}
	return err
}

func (r *Reconciler) message(j job) outbox.Message {
	body, _ := json.Marshal(j) // It holds only text and numbers.
	return outbox.Message{Receiver: r.receiverName(), ID: environment.NewID(r.Directory.Environment), Body: body}
}

func (r *Reconciler) hook(header func(string) string, body []byte) ([]outbox.Message, error) {
	switch hint, err := r.Forge.ReadHook(header, body); {
	case errors.Is(err, forge.ErrUnsigned):
		return nil, refusal.Unauthenticated.Errorf("the webhook's signature is missing or wrong; give the webhook the forge's webhook_secret")
	case err != nil:
		return nil, refusal.Invalid.Errorf("the webhook cannot be read; set its content type to application/json")
	case hint == forge.Hint{Repository: hint.Repository} || r.workflowOf(hint.Repository) == "":
		return nil, nil
	default:
		return []outbox.Message{r.message(job{Hint: hint})}, nil
	}
}

func (r *Reconciler) follow(_ context.Context, entry *task.Entry) ([]outbox.Message, error) {
	if !strings.HasPrefix(entry.TaskID, r.taskPrefix()) {
		return nil, nil
	}
	message := r.message(job{TaskID: entry.TaskID})
	message.ID = entry.ID
	return []outbox.Message{message}, nil
}

func (r *Reconciler) taskPrefix() string { return task.PullRequestPrefix + r.Name + ":" }

// taskID goes by the forge's own id, since a repository's name can pass to another.
func (r *Reconciler) taskID(pr forge.PullRequest) string { return fmt.Sprint(r.taskPrefix(), pr.ID) }

// workflowOf prefers a repository's own name, and then the longest pattern. It returns "" for a repository that is not gated.
func (r *Reconciler) workflowOf(repository string) string {
	best := ""
	for pattern := range r.Workflows {
		if strings.EqualFold(pattern, repository) {
			return r.Workflows[pattern]
		}
		matches, _ := path.Match(strings.ToLower(pattern), strings.ToLower(repository))
		if matches && cmp.Or(len(pattern)-len(best), strings.Compare(pattern, best)) > 0 {
			best = pattern
		}
	}
	return r.Workflows[best]
}

func (r *Reconciler) deliver(ctx context.Context, m outbox.Message, box *outbox.Outbox) error {
	var j job
	if err := json.Unmarshal(m.Body, &j); err != nil {
		return outbox.GiveUp(err)
	}
	if j.TaskID != "" {
		var err error
		if j.Hint, err = r.pullRequestOf(ctx, j.TaskID); err != nil || j.Number == 0 {
			return err
		}
	}
	if r.workflowOf(j.Repository) == "" || j.Swept && r.now().Sub(m.At) > SweepEvery {
		return nil
	}

	v := &visit{Reconciler: r, repository: j.Repository}
	if j.Hint == (forge.Hint{Repository: j.Repository}) {
		messages, err := v.sweep(ctx)
		return errors.Join(err, box.Send(ctx, messages...))
	}
	return r.exclusively(ctx, j.Repository, func() error { return v.do(ctx, j, m.At) })
}

// pullRequestOf returns the zero Hint if there is none. A deleted task no longer says, and only the ledger can.
func (r *Reconciler) pullRequestOf(ctx context.Context, taskID string) (forge.Hint, error) {
	t, err := r.Engine.Load(ctx, taskID)
	if err != nil {
		return forge.Hint{}, err
	}
	if p := t.PullRequest; p != nil {
		return forge.Hint{Repository: p.Repository, Number: p.Number}, nil
	}
	repositories, unlisted := r.repositories(ctx)
	for _, repository := range repositories {
		records, err := r.Ledger.Records(ctx, repository)
		if err != nil {
			return forge.Hint{}, err
		}
		if at := slices.IndexFunc(records, func(record Record) bool { return record.TaskID == taskID }); at >= 0 {
			return forge.Hint{Repository: repository, Number: records[at].Number}, nil
		}
	}
	return forge.Hint{}, unlisted
}

func (r *Reconciler) exclusively(ctx context.Context, repository string, work func() error) error {
	for pause, waited := 5*time.Millisecond, time.Duration(0); waited < lockWait; pause, waited = min(2*pause, 200*time.Millisecond), waited+pause {
		unlock, err := r.Ledger.Lock(ctx, repository, r.now(), lockTime)
		if err != nil {
			return err
		}
		if unlock != nil {
			defer unlock()
			return work()
		}
		if err := sleep.For(ctx, pause); err != nil {
			return err
		}
	}
	return fmt.Errorf("other work on %s has not finished", repository)
}
