package function

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/aws/aws-lambda-go/events"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func proxyEvent(resource, proxy, path, contextPath string) events.APIGatewayProxyRequest {
	return events.APIGatewayProxyRequest{
		HTTPMethod: http.MethodGet, Resource: resource, Path: path, PathParameters: map[string]string{"proxy": proxy},
		RequestContext: events.APIGatewayProxyRequestContext{DomainName: "example.com", Path: contextPath},
	}
}

func TestAHandlerSeesItsRouteAndThePublicURLHoweverItWasReached(t *testing.T) {
	serve := Gateway(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, publicURL(r), " ", r.URL.Path) }))
	for name, c := range map[string]struct{ resource, proxy, path, contextPath, want string }{
		"a stage":                  {"/tasks/{id}/{proxy+}", "turn/complete", "/tasks/7/turn/complete", "/live/tasks/7/turn/complete", "/live /tasks/7/turn/complete"},
		"a stage's root":           {"/", "", "/", "/live/", "/live /"},
		"a stage with no slash":    {"/", "", "/", "/live", "/live /"},
		"a custom domain":          {"/tasks/{id}", "", "/tasks/7", "/tasks/7", " /tasks/7"},
		"a base path":              {"/tasks/{id}", "", "/tools/gate/tasks/7", "/tools/gate/tasks/7", "/tools/gate /tasks/7"},
		"a base path's root":       {"/", "", "/gate", "/gate", "/gate /"},
		"the console's test":       {"/tasks/{id}/{proxy+}", "turn/complete", "/tasks/7/turn/complete", "/tasks/{id}/{proxy+}", " /tasks/7/turn/complete"},
		"an encoded id":            {"/tasks/{id}", "", "/tasks/caf%C3%A9%3F", "/live/tasks/caf%C3%A9%3F", "/live /tasks/café?"},
		"a path that is ill-spelt": {"/{proxy+}", "100%", "/100%", "/live/100%", "/live /100%"},
	} {
		response, err := serve(t.Context(), proxyEvent(c.resource, c.proxy, c.path, c.contextPath))
		require.NoError(t, err, name)
		assert.Equal(t, "https://example.com"+c.want, response.Body, name)
	}
}

func TestARedirectStaysInItsStage(t *testing.T) {
	response, err := Gateway(http.RedirectHandler("/healthz", http.StatusTemporaryRedirect))(t.Context(), proxyEvent("/", "", "/", "/live/"))
	require.NoError(t, err)
	assert.Equal(t, []string{"/live/healthz"}, response.MultiValueHeaders["Location"])
}

func TestAHandlerThatWritesNothingHasSucceeded(t *testing.T) {
	response, err := Gateway(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))(t.Context(), proxyEvent("/", "", "/", "/live/"))
	require.NoError(t, err)
	assert.Equal(t, http.StatusOK, response.StatusCode)
}
