package githubtest

import (
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestWhatDepartsFromTheDescriptionIsRefused(t *testing.T) {
	d := published()
	list, post := d.Operations["pulls/list"], d.Operations["repos/create-commit-status"]
	assert.NoError(t, d.checkRequest(list, url.Values{"state": {"open"}, "per_page": {"100"}}, nil))
	assert.Error(t, d.checkRequest(list, url.Values{"limit": {"100"}}, nil))
	assert.Error(t, d.checkRequest(list, url.Values{"state": {"merged"}}, nil))
	assert.NoError(t, d.checkRequest(post, nil, Object{"state": "success"}))
	for _, body := range []Object{{}, {"state": "warning"}, {"state": "success", "name": "x"}, {"state": "success", "context": 1}} {
		assert.Error(t, d.checkRequest(post, nil, body), body)
	}

	_, err := d.complete(list.Reply, []Object{{"head": Object{"commit": "abc"}}})
	assert.ErrorContains(t, err, `no field "commit"`)
	reply, err := d.complete(list.Reply, []Object{{"number": "one"}})
	require.NoError(t, err)
	assert.Error(t, d.check(list.Reply, reply))
}
