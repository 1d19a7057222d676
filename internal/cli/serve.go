package cli

import (
	"fmt"
	"os"
	"path/filepath"

	"al.essio.dev/pkg/shellescape"
	"github.com/mattn/go-isatty"
	"github.com/spf13/cobra"

	"quorate/localstack"
)

func serveCommand() *cobra.Command {
	var options localstack.Options
	var config string
	cmd := &cobra.Command{
		Use: "serve", Short: "Run the whole service in this process", Args: noArguments,
		Long: `Run the whole service in this process: REST, MCP and the board.

The first start writes an admin key to admin.key in the data folder. Only --dynamodb touches AWS.`,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if config != "" {
				if options.Settings, err = loadSettings(cmd, config); err != nil {
					return err
				}
			}
			options.Logs = cmd.ErrOrStderr()
			options.Ready = func(started localstack.Started) { fmt.Fprint(cmd.OutOrStdout(), startupText(options.Folder, started)) }
			return localstack.Serve(cmd.Context(), options)
		},
	}
	cmd.Flags().StringVar(&options.Addr, "addr", localstack.DefaultAddr, "the `address` to listen on")
	cmd.Flags().StringVar(&options.PublicURL, "public-url", "", "the `URL` at which a proxy in front of this server is reached")
	cmd.Flags().StringVar(&config, "config", "", "the settings `file`: sign-in, notifications and forges")
	storageFlags(cmd, &options.Folder, &options.DynamoDB)
	return cmd
}

func startupText(folder localstack.Folder, started localstack.Started) string {
	text := fmt.Sprintf("Quorate is listening on http://%s\n", started.Addr)
	if started.URL != "http://"+started.Addr {
		text += fmt.Sprintf("People reach it at %s\n", started.URL)
	}
	if started.NoAdminKey != nil {
		return text + fmt.Sprintf("No admin key was made: %v.\nFor one in another name, run this with the same store: quorate keys create --role admin --subject NAME\n", started.NoAdminKey)
	}
	if started.SignInLink == "" {
		return text + fmt.Sprintf("The key in %s does not work with this store. Delete that file and start again for a new one.\n", folder.AdminKeyPath())
	}
	text += fmt.Sprintf("Admin key: %s\n", folder.AdminKeyPath())
	// The link is a credential, and output that is no terminal is likely to be kept.
	if isatty.IsTerminal(os.Stdout.Fd()) {
		text += fmt.Sprintf("Board (signs you in, for a day): %s\n", started.SignInLink)
	} else {
		text += "For a link that signs you in to the board: quorate link\n"
	}
	if started.URL != defaultURL || folder != localstack.DefaultFolder {
		text += fmt.Sprintf("For the other commands: %s\n", exports(folder, started))
	}
	return text
}

// exports is the shell command that points the other commands at a local server.
func exports(folder localstack.Folder, started localstack.Started) string {
	return fmt.Sprintf("export QUORATE_URL=%s QUORATE_DATA=%s", shellescape.Quote(started.URL), shellescape.Quote(absolute(folder)))
}

func absolute(folder localstack.Folder) string {
	if path, err := filepath.Abs(string(folder)); err == nil {
		return path
	}
	return string(folder)
}
