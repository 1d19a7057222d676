package cli

import (
	"fmt"
	"os"
	"strings"

	awsconfig "github.com/aws/aws-sdk-go-v2/config"
	"github.com/spf13/cobra"

	"quorate/internal/settings"
	"quorate/internal/settings/secret"
)

func configCommand() *cobra.Command {
	return group("config", "Check the settings file, or give it to a stack on AWS", configCheck(), configPush())
}

func configCheck() *cobra.Command {
	return &cobra.Command{
		Use: "check FILE", Short: "Report a settings file's faults, with no server", Args: oneArgument("FILE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			file, err := loadSettings(cmd, args[0])
			if err != nil {
				return err
			}
			return writeLines(cmd.OutOrStdout(), fmt.Sprintf("%s is valid: %s", args[0], summarize(file)))
		},
	}
}

func configPush() *cobra.Command {
	var stack string
	cmd := &cobra.Command{
		Use: "push FILE", Short: "On AWS, make a file the stack's settings", Args: oneArgument("FILE"),
		Long: "Checks FILE, fills in its variables from this environment, and stores it in Secrets Manager as STACK-settings.\n" +
			"It uses your AWS credentials. The stack need not exist yet.",
		RunE: func(cmd *cobra.Command, args []string) error {
			file, err := loadSettings(cmd, args[0])
			if err != nil {
				return err
			}
			cloud, err := awsconfig.LoadDefaultConfig(cmd.Context())
			if err != nil {
				return err
			}
			if err := secret.Store(cmd.Context(), cloud, stack, file); err != nil {
				return err
			}
			return writeLines(cmd.OutOrStdout(), fmt.Sprintf("Stored in the secret %s, and in use within a minute: %s", secret.NameFor(stack), summarize(file)))
		},
	}
	cmd.Flags().StringVar(&stack, "stack", "quorate", "the stack's `name`")
	return cmd
}

// loadSettings reads a settings file, and reports its faults.
func loadSettings(cmd *cobra.Command, path string) (settings.File, error) {
	data, err := readFile(cmd, path, settings.MaxBytes)
	if err != nil {
		return settings.File{}, err
	}
	file, err := settings.Parse(data, os.LookupEnv)
	if err != nil {
		return file, reportFaults(cmd, path, err)
	}
	return file, nil
}

func summarize(file settings.File) string {
	var parts []string
	if file.SignIn != nil {
		parts = append(parts, "sign-in")
	}
	for _, receiver := range file.Notify {
		parts = append(parts, "receiver "+receiver.Name)
	}
	for _, forge := range file.Forges {
		parts = append(parts, "forge "+forge.Name)
	}
	if len(parts) == 0 {
		return "Quorate calls nobody"
	}
	return strings.Join(parts, ", ")
}
