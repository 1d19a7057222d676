// Package cli is the command line.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"quorate/internal/base/version"
	"quorate/internal/cli/client"
)

// The exit codes.
const (
	exitFailed      = 1
	exitUsage       = 2
	exitStuck       = 3
	exitTimedOut    = 4
	exitNotReleased = 5
)

// exitError is a failure with an exit code of its own.
type exitError struct {
	error
	code int
}

func usageErrorf(format string, args ...any) error {
	return exitError{fmt.Errorf(format, args...), exitUsage}
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use: "quorate", Short: "The approval gate for work done by AI agents", Version: version.String(),
		Long: `Quorate is the approval gate for work done by AI agents. To see it at work, run: quorate demo

Commands that talk to a server read QUORATE_URL and QUORATE_KEY. With no URL, they use
the local server. With no key, they use your sign-in from quorate login, or else the
admin key in the local server's data folder.`,
		SilenceUsage: true, SilenceErrors: true,
	}
	root.AddCommand(serveCommand(), configCommand(), receiverCommand(), forgeCommand(), demoCommand(), workCommand())
	root.AddCommand(loginCommand(), logoutCommand(), linkCommand())
	root.AddCommand(taskCommand(), workflowCommand(), agentCommand(), personCommand(), groupCommand(), keysCommand(), auditCommand(), reportCommand(), replayCommand())
	root.AddCommand(backupCommand(), restoreCommand(), reindexCommand())
	hideSwitchValues(root)
	return root
}

// Main runs a command, and returns its exit code.
func Main(args []string) int {
	ctx, stop := untilSignalled()
	defer stop()

	// Whatever fails before a command starts is a mistake in its usage.
	code := exitUsage
	root := rootCommand()
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := cmp.Or(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
		if err == nil {
			code = exitFailed
		}
		return err
	}
	root.SetArgs(args)
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	if exit, ok := errors.AsType[exitError](err); ok {
		code = exit.code
	}

	_, unanswered := errors.AsType[*client.NoAnswerError](err)
	switch {
	case ctx.Err() != nil && (unanswered || errors.Is(err, context.Cause(ctx))):
		notef(cmd, "quorate: interrupted")
	case unanswered:
		notef(cmd, "quorate: %v\nStart a server with `quorate serve`, or set QUORATE_URL to one that is running.", err)
	case code == exitUsage:
		notef(cmd, "quorate: %s\nUsage: %s\nSee `%s --help`.", strings.TrimSpace(err.Error()), usageLine(cmd), cmd.CommandPath())
	default:
		notef(cmd, "quorate: %v", err)
	}
	return code
}

// untilSignalled ends at the first signal to stop, and lets a second one kill the process.
func untilSignalled() (context.Context, context.CancelFunc) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // As it is under nohup.
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}
