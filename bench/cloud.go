package main

import (
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"sync/atomic"

	settingssecret "quorate/internal/settings/secret"
	"quorate/internal/storage/streamrecord"
	"quorate/internal/storage/table"
)

// standInAWS answers at once, where moto would take longer than the start that is being timed.
// Reads by key come from a real table. Queries find nothing, and writes are acknowledged and dropped.
func standInAWS(t table.Table, settings string, calls *atomic.Int64) http.HandlerFunc {
	type key struct{ PK, SK struct{ S string } }
	return func(w http.ResponseWriter, r *http.Request) {
		calls.Add(1)
		var in struct {
			SecretID     string `json:"SecretId"`
			Key          key
			RequestItems map[string]json.RawMessage
		}
		check(json.NewDecoder(r.Body).Decode(&in))
		read := func(keys ...key) (items []any) {
			for _, k := range keys {
				item, err := t.Get(r.Context(), table.Key{Partition: k.PK.S, Sort: k.SK.S})
				if !errors.Is(err, table.ErrNotFound) {
					items = append(items, streamrecord.FromChange(table.Change{Item: must(item, err)}).Change.NewImage)
				}
			}
			return items
		}

		w.Header().Set("Content-Type", r.Header.Get("Content-Type"))
		out := map[string]any{}
		switch _, action, _ := strings.Cut(r.Header.Get("X-Amz-Target"), "."); action {
		case "GetItem":
			for _, item := range read(in.Key) {
				out["Item"] = item
			}
		case "BatchGetItem":
			var batch struct{ Keys []key }
			check(json.Unmarshal(in.RequestItems["quorate"], &batch))
			out["Responses"] = map[string]any{"quorate": read(batch.Keys...)}
		case "GetSecretValue":
			if out["SecretString"] = secret; in.SecretID == settingssecret.NameFor("quorate") {
				out["SecretString"] = settings
			}
		}
		check(json.NewEncoder(w).Encode(out))
	}
}
