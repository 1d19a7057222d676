//go:build integration

package lambda

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"quorate/internal/settings/secret"
	"quorate/test/lambda/template"
	"quorate/test/testenv/dynamoproxy"
)

type itemRequest struct {
	TableName string
	Item, Key struct{ PK struct{ S string } }
}

func (r itemRequest) key() string { return cmp.Or(r.Item.PK.S, r.Key.PK.S) }

// arnOf turns what template.Ref gives for a resource into what it gives for its Arn.
func arnOf(name string) string { return name + ".arn" }

// transactionActions is what IAM checks for each kind of item. A transaction has no action of its own.
var transactionActions = map[string]string{
	"Put": "dynamodb:PutItem", "Delete": "dynamodb:DeleteItem", "Update": "dynamodb:UpdateItem",
	"Get": "dynamodb:GetItem", "ConditionCheck": "dynamodb:ConditionCheckItem",
}

// needs returns what IAM would check for a call. One that it cannot read needs what no policy grants.
func needs(service string, call dynamoproxy.Call) (all []template.Need) {
	var request struct {
		itemRequest
		TransactItems []map[string]itemRequest
		RequestItems  map[string]json.RawMessage
		SecretID      string
		QueueURL      string
		Entries       []struct{ EventBusName string }
	}
	_ = json.Unmarshal(call.Body, &request)
	action := service + ":" + call.Operation

	// AWS does not say whether it judges a transaction's keys one by one or as a set, so this takes the stricter reading.
	var keys []string
	for _, item := range request.TransactItems {
		for kind, write := range item {
			keys = append(keys, write.key())
			all = append(all, template.Need{Action: transactionActions[kind], Resource: arnOf(write.TableName)})
		}
	}
	for i := range all {
		all[i].Keys = keys
	}
	for table, items := range request.RequestItems {
		var writes []map[string]itemRequest
		_ = json.Unmarshal(items, &writes) // A batch of reads is no list, and names no key that a policy checks.
		for _, write := range writes {
			keys = append(keys, cmp.Or(write["PutRequest"].key(), write["DeleteRequest"].key()))
		}
		all = append(all, template.Need{Action: action, Resource: arnOf(table), Keys: keys})
	}
	for _, entry := range request.Entries {
		all = append(all, template.Need{Action: action, Resource: arnOf(entry.EventBusName)})
	}
	if request.QueueURL != "" {
		all = append(all, template.Need{Action: action, Resource: arnOf(request.QueueURL)})
	}
	if stack, named := strings.CutSuffix(request.SecretID, secret.NameFor("")); named {
		// The template's references to AWS's own names resolve as any others do.
		arn := fmt.Sprintf("arn:%[1]s-aws::partition:secretsmanager:%[1]s-aws::region:%[1]s-aws::accountid:secret:%s-??????", stack, request.SecretID)
		all = append(all, template.Need{Action: action, Resource: arn})
	} else if request.SecretID != "" {
		all = append(all, template.Need{Action: action, Resource: request.SecretID})
	}
	if len(all) == 0 {
		all = append(all, template.Need{Action: action, Resource: arnOf(request.TableName), Keys: []string{request.key()}})
	}
	return all
}
