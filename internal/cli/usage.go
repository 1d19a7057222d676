package cli

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"quorate/internal/base/limits"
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

// hideSwitchValues has help show a switch as --json, where the flag library writes --json[=true|false].
func hideSwitchValues(root *cobra.Command) {
	const values = "[=true|false]"
	usage := root.UsageFunc()
	root.SetUsageFunc(func(cmd *cobra.Command) error {
		var text strings.Builder
		out := cmd.OutOrStderr()
		cmd.SetOut(&text)
		err := usage(cmd)
		cmd.SetOut(out)
		cmd.Print(strings.ReplaceAll(text.String(), values, strings.Repeat(" ", len(values))))
		return err
	})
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

// anyGiven reports whether any of the flags is on the command line.
func anyGiven(cmd *cobra.Command, names ...string) bool {
	return slices.ContainsFunc(names, cmd.Flags().Changed)
}

// ifGiven returns a flag's text, or nil if it is not on the command line.
func ifGiven(cmd *cobra.Command, name string) *string {
	if !anyGiven(cmd, name) {
		return nil
	}
	return new(cmd.Flag(name).Value.String())
}

// revisionFlag adds --revision. It refuses an empty one, such as an unset shell variable, which would stand for any revision.
func revisionFlag(cmd *cobra.Command, revision *string, usage string) {
	cmd.Flags().Func("revision", usage, func(text string) error {
		if *revision = text; strings.TrimSpace(text) == "" {
			return errors.New("it is empty; name a revision, or leave the flag out")
		}
		return nil
	})
}

func roundFlag(cmd *cobra.Command, round *int, usage string) {
	cmd.Flags().Func("round", usage, func(text string) (err error) {
		if *round, err = strconv.Atoi(text); err != nil || *round < 1 {
			return errors.New("rounds count from 1")
		}
		return nil
	})
}

func reasonFlag(cmd *cobra.Command, reason *string) {
	cmd.Flags().StringVar(reason, "reason", "", "the `text` that says why, for the task's trail")
}

func requireFlags(cmd *cobra.Command, names ...string) {
	for _, name := range names {
		cobra.CheckErr(cmd.MarkFlagRequired(name))
	}
}

func requireOneFlagOf(cmd *cobra.Command, names ...string) {
	cmd.MarkFlagsOneRequired(names...)
	cmd.MarkFlagsMutuallyExclusive(names...)
}
