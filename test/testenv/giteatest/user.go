//go:build integration && unix

package giteatest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
)

// Object is a JSON object.
type Object = map[string]any

// User calls Gitea's API as one account.
type User struct {
	ID    int64
	Login string
	// Token may do all that the user may. The admin has none.
	Token  string
	server *Server
}

var names atomic.Int64

// Unique returns a name that no other test has.
func Unique(name string) string { return fmt.Sprint(name, names.Add(1)) }

// NewUser makes an account with a unique login that starts with name, and the address LOGIN@example.com.
func (s *Server) NewUser(tb testing.TB, name string) User {
	tb.Helper()
	user := User{Login: Unique(name), server: s}
	s.Admin.Do(tb, "POST /admin/users", Object{"username": user.Login, "email": user.Email(), "password": Password, "must_change_password": false}, &user)
	var token struct{ SHA1 string }
	user.Do(tb, "POST /users/"+user.Login+"/tokens", Object{"name": "test", "scopes": []string{"all"}}, &token)
	user.Token = token.SHA1
	return user
}

// Email is the address by which Gitea knows the user's commits.
func (u User) Email() string { return u.Login + "@example.com" }

// Do makes a call that must succeed, such as "POST /user/repos", and reads the answer into result unless that is nil.
func (u User) Do(tb testing.TB, call string, body, result any) {
	tb.Helper()
	status, answer := u.Try(tb, call, body)
	require.Less(tb, status, http.StatusMultipleChoices, "%s: %s", call, answer)
	if result != nil {
		require.NoError(tb, json.Unmarshal(answer, result))
	}
}

// Try makes a call, and returns whatever Gitea answers.
func (u User) Try(tb testing.TB, call string, body any) (status int, answer []byte) {
	tb.Helper()
	var method, path string
	_, err := fmt.Sscan(call, &method, &path)
	require.NoError(tb, err)
	sent, err := json.Marshal(body)
	require.NoError(tb, err)
	request, err := http.NewRequest(method, u.server.URL+"/api/v1"+path, bytes.NewReader(sent))
	require.NoError(tb, err)
	request.Header.Set("Content-Type", "application/json")
	if u.Token == "" {
		request.SetBasicAuth(u.Login, Password)
	} else {
		request.Header.Set("Authorization", "token "+u.Token)
	}
	response, err := http.DefaultClient.Do(request)
	require.NoError(tb, err)
	defer response.Body.Close()
	answer, err = io.ReadAll(response.Body)
	require.NoError(tb, err)
	return response.StatusCode, answer
}
