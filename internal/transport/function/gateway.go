package function

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"strings"

	"github.com/aws/aws-lambda-go/events"
	"github.com/awslabs/aws-lambda-go-api-proxy/httpadapter"

	"quorate/internal/telemetry"
	"quorate/internal/transport/web"
)

// Gateway answers the proxy events of an API Gateway REST API with an ordinary HTTP handler.
func Gateway(handler http.Handler) func(context.Context, events.APIGatewayProxyRequest) (events.APIGatewayProxyResponse, error) {
	handler = web.Identify(handler)
	adapter := httpadapter.New(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// The adapter answers 504 if no status is set, and lets a later one replace this.
		w.WriteHeader(http.StatusOK)
		handler.ServeHTTP(w, r)
	}))
	return func(ctx context.Context, event events.APIGatewayProxyRequest) (events.APIGatewayProxyResponse, error) {
		// The gateway's id is the one in the access log.
		ctx = telemetry.WithRequestID(ctx, cmp.Or(event.RequestContext.RequestID, telemetry.RequestID(ctx)))
		base, route := splitPath(event)
		event.Path = escape(route)
		response, err := adapter.ProxyWithContext(context.WithValue(ctx, baseKey{}, base), event)
		if header := http.Header(response.MultiValueHeaders); strings.HasPrefix(header.Get("Location"), "/") {
			header.Set("Location", base+header.Get("Location"))
		}
		return response, err
	}
}

// splitPath returns the stage, or a custom domain's base path, and the route below it. Neither of the event's paths
// is enough: its own drops a stage but keeps a base path, and its context's is only a pattern in a console's test.
func splitPath(event events.APIGatewayProxyRequest) (base, route string) {
	matched := strings.Replace(event.Resource, "{proxy+}", event.PathParameters["proxy"], 1)
	aboveMatch := func(path string) string {
		path = strings.TrimRight(path, "/")
		for range strings.Count(strings.TrimRight(matched, "/"), "/") {
			path = path[:max(strings.LastIndex(path, "/"), 0)]
		}
		return path
	}
	return aboveMatch(event.RequestContext.Path), cmp.Or(event.Path[len(aboveMatch(event.Path)):], "/")
}

// escape makes a path safe for the adapter, which pastes it into a URL. A REST API leaves a path
// encoded as it was sent, so this changes only one that was sent badly, with a bare "%", "?" or "#".
func escape(path string) string {
	decoded, err := url.PathUnescape(path)
	if err != nil {
		decoded = path
	}
	return (&url.URL{Path: decoded, RawPath: path}).EscapedPath()
}

type baseKey struct{}

func publicURL(r *http.Request) string {
	base, _ := r.Context().Value(baseKey{}).(string)
	return cmp.Or(r.Header.Get("X-Forwarded-Proto"), "https") + "://" + r.Host + base
}
