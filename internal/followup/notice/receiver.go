package notice

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"quorate/internal/base/environment"
	"quorate/internal/engine"
	"quorate/internal/followup/outbox"
	"quorate/internal/identity"
	"quorate/internal/task"
)

// Writer makes the receivers that tell people.
type Writer struct {
	Engine    *engine.Engine
	Directory *identity.Directory
	Outbox    *outbox.Outbox
	// PublicURL starts every link.
	PublicURL string
	// Topics are those that are told.
	Topics []Topic
}

func (w Writer) now() task.Instant { return task.At(w.Directory.Environment.Now()) }

// body is what a message holds. The stream sends one with no Person, since working out who is told takes reads.
type body struct {
	Cause  cause
	Person string `json:",omitempty"`
}

func follow(_ context.Context, entry *task.Entry) ([]outbox.Message, error) {
	c, ok := causeIn(entry)
	if !ok {
		return nil, nil
	}
	encoded, err := json.Marshal(body{Cause: c})
	return []outbox.Message{{ID: entry.ID, Body: encoded}}, err
}

// open reads a message's cause afresh, and returns whom it concerns.
func (w Writer) open(ctx context.Context, m outbox.Message) (b body, r reading, to []recipient, err error) {
	if err := json.Unmarshal(m.Body, &b); err != nil {
		return b, r, nil, outbox.GiveUp(err)
	}
	if r, err = w.read(ctx, b.Cause); err != nil || len(r.news) == 0 {
		return b, r, nil, err
	}
	to, err = r.recipients(ctx, b.Person)
	return b, r, to, err
}

func testNotice(admin string) Notice {
	return Notice{Subject: "A test from Quorate", Paragraphs: []string{admin + " asked for this test. Nothing is needed of you."}}
}

// Mail sends a notice to one address. The id is the same if it is sent again.
type Mail func(ctx context.Context, id, address string, notice Notice) error

// ByMail tells each person by a message of their own, so that one bad address holds up nobody else.
func (w Writer) ByMail(send Mail) outbox.Receiver {
	deliver := func(ctx context.Context, m outbox.Message) error {
		b, r, to, err := w.open(ctx, m)
		if to = slices.DeleteFunc(to, func(p recipient) bool { return p.email == "" }); err != nil || len(to) == 0 {
			return err
		}
		if b.Person == "" {
			return w.fanOut(ctx, m, b.Cause, to)
		}
		notice, err := r.notice(ctx, to[0].news)
		if err != nil {
			return err
		}
		return send(ctx, m.ID, to[0].email, notice)
	}
	test := func(ctx context.Context, admin string) error {
		people, err := w.Directory.PeopleByID(ctx, []string{admin})
		if err != nil {
			return err
		}
		if len(people) == 0 || people[0].Email == "" {
			return fmt.Errorf("a test goes to you, and you have no address; run: quorate person set %s --email ADDRESS", admin)
		}
		return send(ctx, environment.NewID(w.Directory.Environment), people[0].Email, testNotice(admin))
	}
	return outbox.Receiver{Follow: follow, Deliver: deliver, Test: test}
}

func (w Writer) fanOut(ctx context.Context, m outbox.Message, c cause, to []recipient) error {
	messages := make([]outbox.Message, len(to))
	for i, person := range to {
		encoded, err := json.Marshal(body{c, person.id})
		if err != nil {
			return err
		}
		// An id goes into logs and headers, and a person's may be an address, or hold anything.
		digest := sha256.Sum256([]byte(person.id))
		messages[i] = outbox.Message{Receiver: m.Receiver, ID: fmt.Sprintf("%s-%x", m.ID, digest[:8]), At: m.At, Body: encoded, Once: true}
	}
	return w.Outbox.Send(ctx, messages...)
}

const maxNamed = 20

// InChannel posts one notice of a commit for everyone whom it concerns, and names them. Trouble is for whoever reads the channel.
func (w Writer) InChannel(post func(context.Context, Notice) error) outbox.Receiver {
	deliver := func(ctx context.Context, m outbox.Message) error {
		_, r, to, err := w.open(ctx, m)
		var names []string
		told := map[Topic]bool{Trouble: true}
		for _, person := range to {
			for _, n := range person.news {
				told[n.topic] = true
			}
			if person.news[0].topic != Trouble {
				names = append(names, person.id)
			}
		}
		all := slices.DeleteFunc(r.news, func(n news) bool { return !told[n.topic] })
		if err != nil || len(all) == 0 {
			return err
		}
		notice, err := r.notice(ctx, all)
		if err != nil {
			return err
		}
		if len(names) > maxNamed {
			names = append(names[:maxNamed], fmt.Sprintf("and %d more", len(names)-maxNamed))
		}
		if len(names) > 0 {
			notice.Paragraphs = append(notice.Paragraphs, "For: "+strings.Join(names, ", "))
		}
		return post(ctx, notice)
	}
	return outbox.Receiver{
		Deliver: deliver,
		Test:    func(ctx context.Context, admin string) error { return post(ctx, testNotice(admin)) },
		Follow: func(ctx context.Context, entry *task.Entry) ([]outbox.Message, error) {
			messages, err := follow(ctx, entry)
			for i := range messages {
				messages[i].Once = true
			}
			return messages, err
		},
	}
}
