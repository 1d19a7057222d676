package cli

import (
	"fmt"
	"strings"

	"quorate/internal/base/limits"

	"github.com/spf13/cobra"
)

// group is a command that needs one of its subcommands. Cobra alone would answer a mistyped one with help, and succeed.
func group(name, short string, subcommands ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{
		Use: name, Short: short, SuggestionsMinimumDistance: 2, DisableFlagsInUseLine: true,
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return usageErrorf("%s needs a subcommand", name)
			}
			if near := cmd.SuggestionsFor(args[0]); len(near) > 0 {
				return usageErrorf("unknown command %q; did you mean %q?", args[0], near[0])
			}
			return usageErrorf("unknown command %q", args[0])
		},
	}
	cmd.AddCommand(subcommands...)
	return cmd
}

func usageLine(cmd *cobra.Command) string {
	var names []string
	for _, subcommand := range cmd.Commands() {
		if subcommand.IsAvailableCommand() {
			names = append(names, subcommand.Name())
		}
	}
	if len(names) == 0 {
		return cmd.UseLine()
	}
	return cmd.CommandPath() + " " + strings.Join(names, "|")
}

func noArguments(_ *cobra.Command, args []string) error {
	if len(args) > 0 {
		return fmt.Errorf("unexpected argument %q", args[0])
	}
	return nil
}

func oneArgument(name string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		switch {
		case len(args) == 0:
			return fmt.Errorf("%s is missing", name)
		case len(args) > 1:
			return fmt.Errorf("unexpected argument %q after %s; put quotes around text that has spaces", args[1], name)
		}
		return nil
	}
}

// oneID also refuses what would change the meaning of a URL's path, such as an empty shell variable.
var oneID = cobra.MatchAll(oneArgument("ID"), func(_ *cobra.Command, args []string) error { return limits.CheckID("ID", args[0]) })

func requireFlags(cmd *cobra.Command, names ...string) {
	for _, name := range names {
		cobra.CheckErr(cmd.MarkFlagRequired(name))
	}
}

func requireOneFlagOf(cmd *cobra.Command, names ...string) {
	cmd.MarkFlagsOneRequired(names...)
	cmd.MarkFlagsMutuallyExclusive(names...)
}
