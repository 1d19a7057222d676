package cli

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"quorate/internal/base/limits"
)

// maxPathListBytes holds the most paths that a handoff can, even if git spells each byte with four.
const maxPathListBytes = 5 * limits.MaxAllPathBytes

// pathFlags adds the flags that list changed files, and returns what reads them.
func pathFlags(cmd *cobra.Command) func() ([]string, error) {
	named := cmd.Flags().StringArray("path", nil, "a `file` that the work changes, from the repository's root (repeatable)")
	lists := cmd.Flags().StringArray("paths-from", nil, "read the changed files from this `file`, or - for standard input, as git diff --name-only writes them")
	return func() ([]string, error) {
		paths := *named
		for _, list := range *lists {
			if description := cmd.Flag("description-file"); list == "-" && description != nil && description.Value.String() == "-" {
				return nil, usageErrorf("--paths-from and --description-file cannot both read standard input; put one in a file")
			}
			data, err := readAtMost(cmd, list, maxPathListBytes+1)
			if err != nil {
				return nil, err
			}
			listed, err := parsePaths(string(data))
			if err != nil {
				return nil, fmt.Errorf("--paths-from %s: %w", list, err)
			}
			paths = append(paths, listed...)
		}
		if len(*lists) > 0 && len(paths) == 0 {
			notef(cmd, "warning: --paths-from listed no path, so every requirement on paths applies.")
		}
		return paths, nil
	}
}

// parsePaths reads the output of git diff --name-only, with or without -z.
// It refuses whatever it is unsure of, since a path that is misread could hide a change from the requirement on it.
func parsePaths(list string) ([]string, error) {
	if len(list) > maxPathListBytes {
		return nil, errors.New("the list is too long; leave paths out, and every requirement on paths applies")
	}
	list = strings.TrimPrefix(list, "\ufeff")
	paths := strings.Split(list, "\x00")
	if len(paths) == 1 {
		paths = strings.Split(list, "\n")
		for i, line := range paths {
			var err error
			if paths[i], err = unquotePath(strings.TrimSuffix(line, "\r")); err != nil {
				return nil, fmt.Errorf("line %d, %.200q, is not one path as git diff --name-only writes it", i+1, line)
			}
		}
	}
	if at := slices.IndexFunc(paths, func(path string) bool { return !utf8.ValidString(path) }); at >= 0 {
		return nil, fmt.Errorf("%.200q is not UTF-8; save the list as UTF-8, or leave paths out, and every requirement on paths applies", paths[at])
	}
	return slices.DeleteFunc(paths, func(path string) bool { return path == "" }), nil
}

// unquotePath undoes git's quoting, which is C's. Git quotes every control character, so a bare one, such as the tab of --name-status, is no path.
func unquotePath(line string) (string, error) {
	switch {
	case strings.HasPrefix(line, `"`):
		return strconv.Unquote(line)
	case strings.ContainsFunc(line, unicode.IsControl):
		return "", strconv.ErrSyntax
	default:
		return line, nil
	}
}
