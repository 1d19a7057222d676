package pullrequest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"quorate/internal/base/limits"
	"quorate/internal/forge"
	"quorate/internal/forge/codeowners"
	"quorate/internal/identity"
	"quorate/internal/policy"
)

// These bound a task's head, and the requests that one reading takes.
const (
	maxShares, maxOwnerNames = 100, 100
	// shownShareBytes is divided among the shares' texts.
	shownShareBytes = 12 << 10
)

// ownership says who owns a pull request's paths, if its workflow asks. No webhook tells of a change to the file or to a team,
// so it is worked out at each read, and no success is posted without one.
func (r *Reconciler) ownership(ctx context.Context, taskID string, pr forge.PullRequest, paths []string) (*policy.Ownership, error) {
	asked, err := r.Engine.AsksForOwners(ctx, taskID, r.workflowOf(pr.Repository))
	if err != nil || !asked {
		return nil, err
	}
	// An empty list names no commit, so it may be from before the last push. It must not pass for paths that have no owner.
	if len(paths) == 0 {
		return &policy.Ownership{Problem: "the forge lists no changed file"}, nil
	}
	holders, err := r.Directory.LoginHolders(ctx, r.Name)
	if err != nil {
		return nil, err
	}
	paths = slices.Compact(slices.Sorted(slices.Values(paths)))
	owned := &policy.Ownership{}
	file, err := r.readOwners(ctx, pr)
	if err == nil {
		err = r.share(ctx, owned, pr.Repository, file, paths, holders)
	}
	if problem, lasting := errors.AsType[ownersError](err); lasting {
		return &policy.Ownership{Problem: string(problem)}, nil
	}
	return owned, err
}

// ownersError is a fault that another attempt would meet too.
type ownersError string

func (e ownersError) Error() string { return string(e) }

func (r *Reconciler) readOwners(ctx context.Context, pr forge.PullRequest) (codeowners.File, error) {
	syntax, revision := r.Forge.Codeowners(pr)
	for _, place := range syntax.Places {
		content, err := r.Forge.File(ctx, pr.Repository, revision, place)
		switch {
		case errors.Is(err, forge.ErrNotFound):
			continue
		case errors.Is(err, forge.ErrCutShort):
			return codeowners.File{}, ownersError(place + " is too large for the forge to give")
		case err != nil:
			return codeowners.File{}, err
		}
		file, err := syntax.Parse(string(content))
		if err != nil {
			return file, ownersError(fmt.Sprintf("%s cannot be read: %v", place, err))
		}
		return file, nil
	}
	return codeowners.File{}, ownersError("the base branch has none of " + strings.Join(syntax.Places, ", "))
}

// share groups the paths by their owners, and finds the people whom those stand for.
func (r *Reconciler) share(ctx context.Context, owned *policy.Ownership, repository string, file codeowners.File, paths []string, holders []identity.LoginHolder) error {
	var ownersOf [][]string
	for _, path := range paths {
		owners := file.Owners(path)
		if at := slices.IndexFunc(ownersOf, func(other []string) bool { return slices.Equal(other, owners) }); at >= 0 {
			owned.Shares[at].Paths++
		} else if len(owners) > 0 {
			ownersOf, owned.Shares = append(ownersOf, owners), append(owned.Shares, policy.Share{Owners: strings.Join(owners, " or "), FirstPath: path, Paths: 1})
		}
	}
	names := slices.Compact(slices.Sorted(slices.Values(slices.Concat(ownersOf...))))
	if len(ownersOf) > maxShares || len(names) > maxOwnerNames {
		return ownersError(fmt.Sprintf("the changed paths are past the limit of %d owners, or of %d sets of them; split the pull request", maxOwnerNames, maxShares))
	}
	people, err := r.peopleOf(ctx, repository, names, holders)
	if err != nil {
		return err
	}

	weight, shown := 0, min(200, shownShareBytes/2/max(len(ownersOf), 1))
	for i, owners := range ownersOf {
		share := &owned.Shares[i]
		for _, owner := range owners {
			for _, person := range people[owner] {
				if !slices.Contains(owned.People, person) {
					owned.People, weight = append(owned.People, person), weight+limits.Weight(person)
				}
				if weight > limits.MaxParticipants {
					return ownersError(fmt.Sprintf("the changed paths' owners are past the limit of %d people; split the pull request, or name smaller teams", limits.MaxParticipants))
				}
				share.People = append(share.People, uint8(slices.Index(owned.People, person)))
			}
		}
		slices.Sort(share.People)
		share.People, share.Owners, share.FirstPath = slices.Compact(share.People), limits.Shorten(share.Owners, shown), limits.Shorten(strings.ToValidUTF8(share.FirstPath, "?"), shown)
	}
	return nil
}

// peopleOf maps each owner to the enabled people whom it names: by their accounts, or by the address that an admin gave them.
func (r *Reconciler) peopleOf(ctx context.Context, repository string, owners []string, holders []identity.LoginHolder) (map[string][]string, error) {
	accountsOf := map[string][]forge.Account{}
	var all []forge.Account
	for _, owner := range owners {
		accounts, err := r.accountsOf(ctx, repository, owner)
		if err != nil && !errors.Is(err, forge.ErrNotFound) {
			return nil, err
		}
		accountsOf[owner], all = accounts, append(all, accounts...)
	}
	byAccount, err := r.holders(ctx, all)
	people := map[string][]string{}
	for _, owner := range owners {
		named := slices.DeleteFunc(slices.Clone(holders), func(h identity.LoginHolder) bool { return !strings.EqualFold(h.Email, owner) })
		for _, account := range accountsOf[owner] {
			// An account that two have is neither's.
			if known := byAccount[account.ID]; len(known) == 1 {
				named = append(named, known[0])
			}
		}
		for _, holder := range named {
			if holder.Person && !holder.Disabled {
				people[owner] = append(people[owner], holder.ID)
			}
		}
	}
	return people, err
}

func (r *Reconciler) accountsOf(ctx context.Context, repository, owner string) ([]forge.Account, error) {
	name, isAccount := strings.CutPrefix(owner, "@")
	if organization, team, isTeam := strings.Cut(name, "/"); isAccount && isTeam {
		return r.Forge.Team(ctx, repository, organization, team)
	} else if !isAccount {
		return nil, nil
	}
	account, err := r.Forge.Account(ctx, name)
	return []forge.Account{account}, err
}
