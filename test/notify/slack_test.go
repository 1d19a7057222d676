package notify_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/test/harness"
)

// channel stands in for an incoming webhook of Slack's, and enforces the limits that Slack documents.
type channel struct {
	*httptest.Server
	mu    sync.Mutex
	last  time.Time
	posts []post
}

type post struct {
	Text   string
	Blocks []struct {
		Type string
		Text struct{ Type, Text string }
	}
}

func (p post) String() (all string) {
	for _, block := range p.Blocks {
		all += block.Text.Text + "\n"
	}
	return all
}

func newChannel(t *testing.T) *channel {
	c := &channel{}
	c.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		c.mu.Lock()
		defer c.mu.Unlock()
		var p post
		valid := json.NewDecoder(r.Body).Decode(&p) == nil && p.Text != "" && len(p.Blocks) <= 50
		for _, block := range p.Blocks {
			length := utf8.RuneCountInString(block.Text.Text)
			valid = valid && block.Type == "section" && 0 < length && length <= 3000
		}
		switch {
		case !assert.True(t, valid, "Slack would refuse %+v", p):
			http.Error(w, "invalid_blocks", http.StatusBadRequest)
		case time.Since(c.last) < time.Second:
			status(http.StatusTooManyRequests, "Retry-After", "1")(w, r)
		default:
			c.last, c.posts = time.Now(), append(c.posts, p)
		}
	}))
	t.Cleanup(c.Close)
	return c
}

func (c *channel) take() (posts []post) {
	c.mu.Lock()
	defer c.mu.Unlock()
	posts, c.posts = c.posts, nil
	return posts
}

func TestAChannelGetsOnePostForACauseInWhichUsersTextIsOnlyText(t *testing.T) {
	c := newChannel(t)
	s := newStage(t, fmt.Sprintf("{type: slack, url: %q}", c.URL))
	maya, ada := s.Person("maya"), s.Person("ada")
	id := ada.Create(harness.On(s.Push(byMaya)), harness.At("review"), titled("<!channel> & <https://evil.example|Open>")).ID
	changes := s.TakeChanges()
	for range 2 {
		s.DeliverChanges(changes)
		s.settle("slack")
	}
	posts := c.take()
	require.Len(t, posts, 1)
	assert.Equal(t, "Review needed: &lt;!channel&gt; &amp; &lt;https://evil.example|Open&gt;", posts[0].Text)
	assert.Contains(t, posts[0].String(), "Waiting for maya.")
	assert.Contains(t, posts[0].String(), "For: maya\n<"+publicURL+"/#/tasks/"+id+"|Open the task>\n")

	maya.RequestChanges(id, strings.Repeat("<@U1>", 10_000))
	s.settle("slack")
	posts = c.take()
	require.Len(t, posts, 1)
	assert.Contains(t, posts[0].String(), "For: ada")
	for _, block := range posts[0].Blocks[:len(posts[0].Blocks)-1] {
		assert.Equal(t, "plain_text", block.Text.Type)
		assert.NotContains(t, block.Text.Text, "<")
	}
}

func TestAChannelForTroubleHearsNothingElse(t *testing.T) {
	c := newChannel(t)
	s := newStage(t, fmt.Sprintf("{type: slack, url: %q, topics: [trouble]}", c.URL))
	s.Person("maya")
	s.Create(harness.On(s.Push(byMaya)), harness.At("review"))
	s.Create(harness.At("review"), titled("Nobody to review"))
	s.settle("slack")
	posts := c.take()
	require.Len(t, posts, 1)
	assert.Equal(t, "Stuck: Nobody to review", posts[0].Text)
}
