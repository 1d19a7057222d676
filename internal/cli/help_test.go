package cli

import (
	"os"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestHelpShowsASwitchByItsNameAlone(t *testing.T) {
	var help strings.Builder
	root := rootCommand()
	root.SetOut(&help)
	root.SetArgs([]string{"task", "show", "--help"})
	require.NoError(t, root.Execute())
	assert.Regexp(t, `--json +print`, help.String())
}

func TestTheManualsTableHasEveryCommand(t *testing.T) {
	page, err := os.ReadFile("../../docs/cli.md")
	require.NoError(t, err)
	named := map[string]bool{}
	for line := range strings.Lines(string(page)) {
		if row, isRow := strings.CutPrefix(line, "| `"); isRow {
			cell, _, _ := strings.Cut(row, "|")
			words := strings.FieldsFunc(cell, func(r rune) bool { return strings.ContainsRune("`, ", r) })
			for _, word := range words {
				named["quorate "+word], named["quorate "+words[0]+" "+word] = true, true
			}
		}
	}
	var check func(*cobra.Command)
	check = func(parent *cobra.Command) {
		for _, cmd := range parent.Commands() {
			assert.True(t, named[cmd.CommandPath()], "docs/cli.md has no row for %s", cmd.CommandPath())
			check(cmd)
		}
	}
	check(rootCommand())
}
