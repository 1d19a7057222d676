package client

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"quorate/internal/base/version"
)

// ConnectMCP connects the official SDK's client to an endpoint, with the client's token. The caller closes the session.
func (c Client) ConnectMCP(ctx context.Context, endpoint string) (*mcp.ClientSession, error) {
	signedIn := *cmp.Or(c.HTTP, defaultHTTP)
	signedIn.Transport = bearer{c.Credential, cmp.Or(signedIn.Transport, http.DefaultTransport)}
	// The server keeps no state, so there is no stream to listen to or to resume.
	transport := &mcp.StreamableClientTransport{Endpoint: endpoint, HTTPClient: &signedIn, DisableStandaloneSSE: true, MaxRetries: -1}
	return mcp.NewClient(&mcp.Implementation{Name: "quorate", Version: version.String()}, nil).Connect(ctx, transport, nil)
}

// CallTool calls one MCP tool with a token. A refusal is an error.
func CallTool(ctx context.Context, endpoint, token, tool string, arguments map[string]any) error {
	session, err := Client{Credential: token}.ConnectMCP(ctx, endpoint)
	if err != nil {
		return err
	}
	defer session.Close()
	result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: arguments})
	if err == nil && result.IsError {
		return fmt.Errorf("%s was refused: %s", tool, ToolText(result))
	}
	return err
}

// ToolText joins a result's blocks of text. A refusal's reads "code: message".
func ToolText(result *mcp.CallToolResult) string {
	var blocks []string
	for _, content := range result.Content {
		if text, ok := content.(*mcp.TextContent); ok {
			blocks = append(blocks, text.Text)
		}
	}
	return strings.Join(blocks, "\n")
}

type bearer struct {
	credential string
	next       http.RoundTripper
}

func (b bearer) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+b.credential)
	return b.next.RoundTrip(r)
}
