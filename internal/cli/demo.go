package cli

import (
	"os"

	"github.com/mattn/go-isatty"
	"github.com/spf13/cobra"

	"quorate/internal/cli/demo"
)

func demoCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "demo", Short: "Watch scripted agents take tasks through a throwaway server", Args: noArguments,
		Long: `Start a server on a temporary folder and a free port, and watch scripted agents take three tasks through it.

On a terminal it then keeps serving until you interrupt it. Otherwise it exits.`,
	}
	serve := cmd.Flags().Bool("serve", false, "keep serving when the script is done")
	exit := cmd.Flags().Bool("exit", false, "exit when the script is done")
	cmd.MarkFlagsMutuallyExclusive("serve", "exit")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return demo.Run(cmd.Context(), demo.Options{
			Out: cmd.OutOrStdout(), KeepServing: *serve || !*exit && isatty.IsTerminal(os.Stdout.Fd()), Exports: exports,
		})
	}
	return cmd
}
