// Package template reads template.yaml as CloudFormation would, so that tests can hold the code to it.
package template

import (
	"encoding/json"
	"fmt"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v4"

	"quorate/test/testenv"
)

// Template is template.yaml with its references resolved for one stack.
type Template struct {
	tb         testing.TB
	stack      string
	parameters map[string]parameter
	Globals    struct{ Function json.RawMessage }
	Resources  map[string]struct {
		Type       string
		Properties json.RawMessage
	}
}

type parameter struct {
	Default yaml.Node `yaml:"Default"`
}

// Load reads the template for the named stack.
func Load(tb testing.TB, stack string) *Template {
	tb.Helper()
	text, err := os.ReadFile(testenv.InProject("template.yaml"))
	require.NoError(tb, err)
	var root yaml.Node
	require.NoError(tb, yaml.Unmarshal(text, &root))
	var declared struct {
		Parameters map[string]parameter `yaml:"Parameters"`
	}
	require.NoError(tb, root.Decode(&declared))
	t := &Template{tb: tb, stack: stack, parameters: declared.Parameters}
	t.resolve(&root)

	// By way of JSON, so that fields need no tags and the SDK's own types can be filled.
	var tree any
	require.NoError(tb, root.Decode(&tree))
	asJSON, err := json.Marshal(tree)
	require.NoError(tb, err)
	require.NoError(tb, json.Unmarshal(asJSON, t))
	return t
}

// Ref is what !Ref gives for a logical id, and what !GetAtt gives for "Id.Attribute".
func (t *Template) Ref(id string) string {
	if id == "AWS::StackName" {
		return t.stack
	}
	return t.stack + "-" + strings.ToLower(id)
}

func (t *Template) resolve(node *yaml.Node) {
	switch node.Tag {
	case "!Ref", "!GetAtt":
		if node.Value == "AWS::NoValue" {
			*node = yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null"}
			return
		}
		if declared, ok := t.parameters[node.Value]; ok {
			*node = declared.Default
			return
		}
		node.SetString(t.Ref(node.Value))
	case "!If":
		*node = *node.Content[2] // With no parameter set, every condition is false.
		t.resolve(node)
	case "!Sub":
		node.SetString(os.Expand(node.Value, t.Ref))
	}
	for _, child := range node.Content {
		t.resolve(child)
	}
}

// All returns the properties of each resource of a type, by logical id.
func All[T any](t *Template, resourceType string) map[string]T {
	found := map[string]T{}
	for id, resource := range t.Resources {
		if resource.Type == resourceType {
			var properties T
			if resourceType == functionType {
				require.NoError(t.tb, json.Unmarshal(t.Globals.Function, &properties))
			}
			require.NoError(t.tb, json.Unmarshal(resource.Properties, &properties), id)
			found[id] = properties
		}
	}
	require.NotEmpty(t.tb, found, "the template has no %s", resourceType)
	return found
}

const functionType = "AWS::Serverless::Function"

// Function is a function's properties, with the globals filled in.
type Function struct {
	FunctionName, CodeURI, Handler string
	Timeout                        int
	Environment                    struct{ Variables map[string]string }
	Policies                       []json.RawMessage
	Events                         map[string]struct {
		Type       string
		Properties struct{ Method, Path string }
	}
}

// Name is the folder below functions/ that the code is built from.
func (f Function) Name() string { return strings.TrimSuffix(path.Base(f.CodeURI), ".zip") }

// Functions returns each function by its Name.
func (t *Template) Functions() map[string]Function {
	functions := map[string]Function{}
	for _, function := range All[Function](t, functionType) {
		functions[function.Name()] = function
	}
	return functions
}

// referredTo returns the resource of a type that a !Ref stands for.
func referredTo[T any](t *Template, resourceType, ref string) T {
	for id, properties := range All[T](t, resourceType) {
		if t.Ref(id) == ref {
			return properties
		}
	}
	panic(fmt.Sprintf("%s is no %s", ref, resourceType))
}
