package cli

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/mattn/go-isatty"
	"github.com/spf13/cobra"
)

// readFile reads a file, or for "-" the standard input, and refuses one that is past the limit.
func readFile(cmd *cobra.Command, path string, limit int) ([]byte, error) {
	data, err := readAtMost(cmd, path, limit+1)
	if len(data) > limit {
		return nil, fmt.Errorf("%s is past the limit of %d KiB; shorten it", path, limit>>10)
	}
	return data, err
}

func readAtMost(cmd *cobra.Command, path string, size int) ([]byte, error) {
	source := cmd.InOrStdin()
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		source = file
	}
	return io.ReadAll(io.LimitReader(source, int64(size)))
}

// onTerminal reports whether a person is there to read a question, and to answer it.
func onTerminal() bool { return isatty.IsTerminal(os.Stdin.Fd()) && isatty.IsTerminal(os.Stderr.Fd()) }

// confirm asks a question, and takes anything but a yes for a no.
func confirm(cmd *cobra.Command, question string) (bool, error) {
	fmt.Fprint(cmd.ErrOrStderr(), escapeControls(question)+" [y/N] ")
	typed := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(cmd.InOrStdin()).ReadString('\n') // The end of the input is a no.
		typed <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case line := <-typed:
		return line == "y" || line == "yes", nil
	case <-cmd.Context().Done():
		return false, context.Cause(cmd.Context())
	}
}
