package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"quorate/internal/assembly/outbound"
	"quorate/internal/forge"
	"quorate/internal/settings"
)

func forgeCommand() *cobra.Command {
	return group("forge", "See whether pull requests are really gated", forgeCheck())
}

// checkedRepository may be named by a pattern, if nothing could be found under it.
type checkedRepository struct {
	Forge      string         `json:"forge"`
	Repository string         `json:"repository"`
	Findings   forge.Findings `json:"findings"`
}

func forgeCheck() *cobra.Command {
	var publicURL string
	cmd := &cobra.Command{
		Use: "check FILE", Short: "Test each forge's token, webhook and branch protection, and say what to mend", Args: oneArgument("FILE"),
		Long: "Asks each forge in the settings FILE about each of its repositories, and their default branches.\n" +
			"It needs no server, changes nothing, and fails if anything must be mended.",
		RunE: func(cmd *cobra.Command, args []string) error {
			file, err := loadSettings(cmd, args[0])
			switch publicURL = strings.TrimRight(cmp.Or(publicURL, file.PublicURL), "/"); {
			case err != nil:
				return err
			case len(file.Forges) == 0:
				return fmt.Errorf("%s names no forge; add one under forges", args[0])
			case publicURL == "":
				return errors.New("say where the forge reaches Quorate, with --public-url or with public_url in the file")
			}
			var checked []checkedRepository
			for _, given := range file.Forges {
				adapter, err := outbound.Forge(given)
				if err != nil {
					return err
				}
				checked = append(checked, checkForge(cmd.Context(), adapter, given, publicURL+"/hooks/"+given.Name)...)
			}
			text, faults := describeChecks(checked)
			if err := answer(cmd, map[string]any{"repositories": checked}, text); err != nil || faults == 0 {
				return err
			}
			return fmt.Errorf("things to mend: %d", faults)
		},
	}
	cmd.Flags().StringVar(&publicURL, "public-url", "", "the `address` at which forges reach Quorate (default: the file's public_url)")
	jsonFlag(cmd)
	return cmd
}

func checkForge(ctx context.Context, adapter forge.Forge, given settings.Forge, hookURL string) (checked []checkedRepository) {
	add := func(repository string, found forge.Findings, err error) {
		if err != nil {
			found.Need(forge.Access, false, err.Error()+"; check the url, the credentials, and that the account has been let into the repository")
		}
		checked = append(checked, checkedRepository{given.Name, repository, append(forge.Findings{}, found...)})
	}
	visible, listErr := adapter.Repositories(ctx)
	for _, pattern := range slices.Sorted(maps.Keys(given.Repositories)) {
		matches := slices.DeleteFunc(slices.Clone(visible), func(repository string) bool {
			match, _ := path.Match(strings.ToLower(pattern), strings.ToLower(repository)) // A bad pattern matches nothing.
			return !match
		})
		if len(matches) == 0 {
			add(pattern, nil, cmp.Or(listErr, errors.New("the account works in no such repository")))
		}
		for _, repository := range matches {
			if !slices.ContainsFunc(checked, func(c checkedRepository) bool { return c.Repository == repository }) {
				found, err := adapter.Check(ctx, repository, hookURL)
				add(repository, found, err)
			}
		}
	}
	return checked
}

func describeChecks(checked []checkedRepository) (text string, faults int) {
	var lines []string
	for _, c := range checked {
		lines = append(lines, c.Forge+": "+c.Repository)
		for _, subject := range forge.Subjects {
			before := len(lines)
			for _, finding := range c.Findings {
				if finding.Subject != subject {
					continue
				}
				mark := "note"
				if finding.Fault {
					mark, faults = "MEND", faults+1
				}
				lines = append(lines, fmt.Sprintf("  %s  %s: %s", mark, subject, finding.Text))
			}
			// Without access, the rest may not have been looked at.
			if len(lines) == before && !slices.ContainsFunc(c.Findings, func(f forge.Finding) bool { return f.Fault && f.Subject == forge.Access }) {
				lines = append(lines, "  ok    "+string(subject))
			}
		}
	}
	return strings.Join(lines, "\n"), faults
}
