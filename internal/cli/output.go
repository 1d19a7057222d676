package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"

	"github.com/spf13/cobra"

	"quorate/internal/cli/explain"
)

func jsonFlag(cmd *cobra.Command) { cmd.Flags().Bool("json", false, "print the answer as JSON") }

func wantsJSON(cmd *cobra.Command) bool {
	flag := cmd.Flag("json")
	return flag != nil && flag.Value.String() == "true"
}

// answer prints a command's result: the value if --json is given, and otherwise the text.
func answer(cmd *cobra.Command, value any, text string) error {
	if wantsJSON(cmd) {
		data, err := json.MarshalIndent(value, "", "  ")
		if err != nil {
			return err
		}
		text = string(data)
	}
	return writeLines(cmd.OutOrStdout(), text)
}

// notef tells the user something that is no part of the result.
func notef(cmd *cobra.Command, format string, args ...any) {
	_ = writeLines(cmd.ErrOrStderr(), fmt.Sprintf(format, args...)) // There is nowhere left to report a failure.
}

// progress returns a notef whose lines bear the time.
func progress(cmd *cobra.Command) func(format string, args ...any) {
	return func(format string, args ...any) {
		notef(cmd, "%s %s", time.Now().Format(time.TimeOnly), fmt.Sprintf(format, args...))
	}
}

func writeLines(w io.Writer, text string) error {
	if text == "" {
		return nil
	}
	_, err := fmt.Fprintln(w, escapeControls(strings.TrimRight(text, "\n")))
	return err
}

// escapeControls spells out the characters that a terminal would obey. Its escapes are JSON's, so JSON keeps its meaning.
func escapeControls(text string) string {
	var safe strings.Builder
	for _, r := range text {
		if r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			fmt.Fprintf(&safe, `\u%04x`, r)
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String()
}

// quoted sets off a user's paragraphs, so that they cannot pass for Quorate's own lines.
func quoted(text string) string {
	var block strings.Builder
	for line := range strings.Lines(strings.TrimSpace(text)) {
		block.WriteString("  | " + strings.TrimRight(line, "\r\n") + "\n")
	}
	return block.String()
}

// columns aligns rows, each on one line.
func columns(rows ...[]string) string {
	var text strings.Builder
	aligned := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = explain.OneLine(cell)
		}
		fmt.Fprintln(aligned, strings.Join(cells, "\t"))
	}
	aligned.Flush()
	return text.String()
}

// answerList prints items as the API's list of that name, or as a table.
func answerList[T any](cmd *cobra.Command, name string, items []T, headings []string, row func(T) []string) error {
	rows := [][]string{headings}
	for _, item := range items {
		rows = append(rows, row(item))
	}
	if len(items) == 0 {
		rows = [][]string{{"No " + name + "."}}
	}
	return answer(cmd, map[string][]T{name: items}, columns(rows...))
}

// cell lists names in a table, where an empty cell would shift the columns that a script reads.
func cell(names ...string) string { return cmp.Or(strings.Join(names, ", "), "-") }

// firstFew lists names in brief.
func firstFew(names []string) string {
	const most = 5
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
}

func localTime(at time.Time) string { return at.Local().Format(time.DateTime) }
