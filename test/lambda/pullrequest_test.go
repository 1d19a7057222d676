//go:build integration

package lambda_test

import (
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/test/binary"
	"quorate/test/harness"
	"quorate/test/lambda"
	"quorate/test/testenv/giteatest"
)

func TestAPullRequestIsGatedThroughTheFunctions(t *testing.T) {
	stack, w := deploy(t)
	ada := giteatest.Start(t).NewUser(t, "ada")
	repository := ada.Login + "/shop"
	ada.Do(t, "POST /user/repos", giteatest.Object{"name": "shop", "auto_init": true}, nil)
	ada.Do(t, "POST /repos/"+repository+"/contents/a", giteatest.Object{"content": "YQ==", "new_branch": "work"}, nil)
	ada.Do(t, "POST /repos/"+repository+"/pulls", giteatest.Object{"title": "Add a", "head": "work", "base": "main"}, nil)
	status := func() string {
		var combined struct{ State string }
		ada.Do(t, "GET /repos/"+repository+"/commits/work/status", nil, &combined)
		return combined.State
	}
	binary.Shell{Env: stack.Env(lambda.Operator), Stdin: fmt.Sprintf(
		`forges: [{name: git, type: gitea, url: "%s", token: "%s", webhook_secret: secret, repositories: {%s: gate}}]`, giteatest.Start(t).URL, ada.Token, repository,
	)}.OK(t, "config", "push", "-", "--stack", stack.Template.Ref("AWS::StackName"))
	mira := w.Person("mira")
	harness.Must(w.API.PutPerson(t.Context(), "ada", api.PersonEdit{Logins: map[string]string{"git": ada.Login}}))(t)
	w.Push("{id: gate, steps: [{id: work}, {id: review, gate: {require: [{people: [mira]}]}}, {id: done}]}")

	body := fmt.Sprintf(`{"repository": {"full_name": %q}, "pull_request": {"number": 1}}`, repository)
	mac := hmac.New(sha256.New, []byte("secret"))
	mac.Write([]byte(body))
	hook := harness.Must(http.NewRequest(http.MethodPost, w.API.URL+"/hooks/git", strings.NewReader(body)))(t)
	hook.Header = http.Header{"X-Gitea-Event": {"pull_request"}, "X-Gitea-Signature": {fmt.Sprintf("%x", mac.Sum(nil))}}
	answer, err := http.DefaultClient.Do(hook)
	require.NoError(t, err)
	defer answer.Body.Close()
	require.Equal(t, http.StatusAccepted, answer.StatusCode)
	stack.DeliverMessages()
	require.Equal(t, "pending", status(), "%s", stack.Logs.String())

	stack.Deliver()
	mira.Approve(w.Tasks(api.TaskFilter{})[0].ID)
	stack.Deliver()
	stack.DeliverMessages()
	assert.Equal(t, "success", status())
}
