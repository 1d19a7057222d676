//go:build integration

package lambda

import (
	"encoding/base64"
	"encoding/json"
	"io"
	"net/http"
	"strconv"
	"strings"

	"github.com/aws/aws-lambda-go/events"

	"quorate/test/lambda/template"
)

// maxPayload is Lambda's limit on an event, and on an answer.
const maxPayload = 6 << 20

// gateway plays an API Gateway REST API whose every media type is binary.
type gateway struct {
	stage    string
	routes   *template.Resource
	refusals map[string]gatewayResponse
	invoke   func(function string, event []byte) ([]byte, error)
}

type gatewayResponse struct {
	StatusCode        string
	ResponseTemplates map[string]string
}

func newGateway(t *template.Template, invoke func(string, []byte) ([]byte, error)) gateway {
	properties := template.All[struct {
		StageName        string
		GatewayResponses map[string]gatewayResponse
	}](t, "AWS::Serverless::Api")["Gateway"]
	return gateway{properties.StageName, t.Routes(), properties.GatewayResponses, invoke}
}

func (g gateway) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	path, inStage := strings.CutPrefix(r.URL.EscapedPath(), "/"+g.stage)
	match := g.routes.Match(r.Method, path)
	if !inStage || match.Function == "" {
		g.refuse(w, "MISSING_AUTHENTICATION_TOKEN")
		return
	}
	event, err := g.event(r, "/"+strings.TrimPrefix(path, "/"), match)
	if err != nil || len(event) > maxPayload {
		http.Error(w, `{"message": "Request Too Long"}`, http.StatusRequestEntityTooLarge) // No template can change this one.
		return
	}
	answer, err := g.invoke(match.Function, event)
	if err != nil || len(answer) > maxPayload || relay(w, answer) != nil {
		g.refuse(w, "DEFAULT_5XX")
	}
}

func (g gateway) event(r *http.Request, path string, match template.Match) ([]byte, error) {
	body, err := io.ReadAll(io.LimitReader(r.Body, maxPayload))
	if err != nil {
		return nil, err
	}
	r.Header.Set("Host", r.Host)
	r.Header.Set("X-Forwarded-Proto", "http")
	r.Header.Del("Content-Length")
	return json.Marshal(events.APIGatewayProxyRequest{
		Resource: match.Resource, Path: path, PathParameters: match.Parameters, HTTPMethod: r.Method,
		MultiValueHeaders: r.Header, MultiValueQueryStringParameters: r.URL.Query(),
		Body: base64.StdEncoding.EncodeToString(body), IsBase64Encoded: len(body) > 0,
		RequestContext: events.APIGatewayProxyRequestContext{
			Stage: g.stage, DomainName: r.Host, Path: r.URL.EscapedPath(), ResourcePath: match.Resource, HTTPMethod: r.Method,
		},
	})
}

func relay(w http.ResponseWriter, answer []byte) error {
	var response events.APIGatewayProxyResponse
	err := json.Unmarshal(answer, &response)
	body := []byte(response.Body)
	if response.IsBase64Encoded {
		body, err = base64.StdEncoding.DecodeString(response.Body)
	}
	if err != nil {
		return err
	}
	for name, value := range response.Headers {
		w.Header().Add(name, value)
	}
	for name, values := range response.MultiValueHeaders {
		w.Header()[name] = append(w.Header()[name], values...)
	}
	if challenge := w.Header().Get("WWW-Authenticate"); challenge != "" {
		w.Header().Del("WWW-Authenticate")
		w.Header().Set("X-Amzn-Remapped-WWW-Authenticate", challenge)
	}
	w.WriteHeader(response.StatusCode)
	_, _ = w.Write(body) // If the caller has gone, there is nobody to tell.
	return nil
}

func (g gateway) refuse(w http.ResponseWriter, kind string) {
	status, _ := strconv.Atoi(g.refusals[kind].StatusCode)
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = io.WriteString(w, g.refusals[kind].ResponseTemplates["application/json"])
}
