package cli

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"regexp"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"quorate/internal/api"
	"quorate/internal/base/limits"
	"quorate/internal/cli/client"
)

func periodFlags(cmd *cobra.Command, period *api.Period) {
	cmd.Flags().StringVar(&period.Since, "since", "", "from this `date` in UTC, such as 2026-12-01, or from a time in RFC 3339")
	cmd.Flags().StringVar(&period.Until, "until", "", "through the whole of this `date`, or up to a time")
}

var auditColumns = []string{"at", "action", "actor_type", "actor_id", "key_id", "task_id", "title", "outcome", "revision", "approved_by", "details"}

func auditCommand() *cobra.Command {
	var filter api.AuditFilter
	cmd := &cobra.Command{
		Use: "audit", Short: "Print the audit log, oldest first", Args: noArguments,
		Example: `  quorate audit --since 2026-12-01 --until 2026-12-31 --action task_ended --format csv > december.csv`,
	}
	periodFlags(cmd, &filter.Period)
	cmd.Flags().StringVar(&filter.Action, "action", "", "only entries of this `action`, such as task_ended or key_created")
	cmd.Flags().StringVar(&filter.Actor, "actor", "", "only what this `person` or agent did")
	format := cmd.Flags().String("format", "table", "table, jsonl for a line of JSON each, or csv; --json is jsonl too")
	return remote(cmd, func(ctx context.Context, c client.Client, _ []string) error {
		if wantsJSON(cmd) {
			*format = "jsonl"
		}
		spell, known := auditFormats[*format]
		if !known {
			return usageErrorf("--format must be table, jsonl or csv, not %q", *format)
		}
		first := true
		for page, err := range client.Pages(limits.MaxPageSize, func(page api.Page) (api.AuditLog, error) { return c.Audit(ctx, filter, page) }) {
			if err == nil {
				err = writeLines(cmd.OutOrStdout(), spell(page.Entries, first))
			}
			if first = false; err != nil {
				return err
			}
		}
		return nil
	})
}

// auditFormats spell one page each, so that a long log is never held whole.
var auditFormats = map[string]func(entries []api.AuditEntry, withHeadings bool) string{
	"table": func(entries []api.AuditEntry, withHeadings bool) string {
		var rows [][]string
		if withHeadings {
			rows = append(rows, []string{"TIME", "ACTION", "ACTOR", "KEY", "TASK", "DETAILS"})
		}
		for _, e := range entries {
			rows = append(rows, []string{localTime(e.At), e.Action, cell(e.ActorID), cell(e.KeyID), cell(e.TaskID), asJSON(e.Details)})
		}
		return columns(rows...)
	},
	"jsonl": func(entries []api.AuditEntry, _ bool) string {
		var lines strings.Builder
		for _, entry := range entries {
			lines.WriteString(asJSON(entry) + "\n")
		}
		return lines.String()
	},
	"csv": func(entries []api.AuditEntry, withHeadings bool) string {
		var rows [][]string
		if withHeadings {
			rows = append(rows, auditColumns)
		}
		for _, e := range entries {
			d := e.Details
			// With its semicolons escaped, the JSON needs no mark that would change its meaning.
			details := strings.ReplaceAll(asJSON(d), ";", `\u003b`)
			row := []string{e.At.Format(time.RFC3339Nano), e.Action, e.ActorType, e.ActorID, e.KeyID, e.TaskID, d.Title, string(d.Outcome), d.Revision, strings.Join(d.ApprovedBy, ", "), details}
			for i, text := range row {
				row[i] = noFormula(text)
			}
			rows = append(rows, row)
		}
		var text strings.Builder
		_ = csv.NewWriter(&text).WriteAll(rows) // A builder takes every write.
		return text.String()
	},
}

func asJSON(value any) string {
	encoded, _ := json.Marshal(value) // The API's types always encode.
	return string(encoded)
}

// formula matches the start of what a spreadsheet would compute. One that splits at semicolons or tabs, as many locales do,
// does not see a cell's quotes, and so starts a cell after any of those or a line break.
var formula = regexp.MustCompile(`(^|[;\t\n])([\s\pZ"]*[=+\-@＝＋－＠])`)

// noFormula marks as text whatever a spreadsheet would otherwise compute.
func noFormula(text string) string {
	for formula.MatchString(text) {
		text = formula.ReplaceAllString(text, "$1'$2")
	}
	return text
}
