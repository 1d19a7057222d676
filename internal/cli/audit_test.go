package cli

import (
	"encoding/csv"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
)

func TestTextStaysTextInTheAuditLogsCSV(t *testing.T) {
	for title, want := range map[string]string{
		`=HYPERLINK("x")`: `'=HYPERLINK("x")`, "+1": "'+1", "-1": "'-1", "@SUM(A1)": "'@SUM(A1)", "\t=1": "'\t'=1",
		"a, \"b\"\n=c": "a, \"b\"\n'=c", "a;=1+1;b": "a;'=1+1;b", "a; b-c": "a; b-c",
	} {
		rows, err := csv.NewReader(strings.NewReader(auditFormats["csv"]([]api.AuditEntry{{Details: api.AuditDetails{Title: title}}}, true))).ReadAll()
		require.NoError(t, err)
		require.Len(t, rows, 2)
		assert.Equal(t, want, rows[1][slices.Index(rows[0], "title")])

		details := rows[1][slices.Index(rows[0], "details")]
		assert.NotContains(t, details, ";")
		assert.JSONEq(t, asJSON(api.AuditDetails{Title: title}), details)
	}
}
