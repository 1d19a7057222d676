// Package limits holds the stated limits, and the checks of ids and text against them.
package limits

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"quorate/internal/base/refusal"
)

// The stated limits. Together they keep every item and commit within DynamoDB's own.
const (
	MaxRequestBytes  = 1 << 20
	MaxTextBytes     = 64 << 10
	MaxTitleChars    = 1000
	MaxLinkBytes     = 2048
	MaxIDChars       = 128
	MaxWorkflowBytes = 256 << 10
	MaxSteps         = 100
	MaxParticipants  = 100
	MaxSeatRows      = 1000
	MaxSessions      = 200
	MaxAuthors       = 100
	MaxDeciders      = 200
	MaxKeysPerAgent  = 40
	MaxWIPLimit      = 1000
	MaxPageSize      = 500
	DefaultPageSize  = 100

	MaxLabels        = 100
	MaxAllLabelBytes = 4 << 10
	MaxPaths         = 10_000
	MaxPathBytes     = 4096
	MaxAllPathBytes  = 320 << 10
	MaxGroups        = 1000
	MaxGroupMembers  = 5000
	MaxGroupBytes    = 180 << 10
	// MaxRequirements, at any depth, and MaxGroupsNamed are for one workflow, and MaxPatterns for one condition.
	MaxRequirements = 200
	MaxGroupsNamed  = 50
	MaxNesting      = 5
	MaxPatterns     = 100
)

// Weight is how many times an id counts toward MaxSessions and MaxAuthors: once for each 128 bytes, so once if it is ASCII.
func Weight(id string) int { return 1 + (len(id)-1)/MaxIDChars }

// CheckID refuses an id that could not travel in a URL's path or a storage key.
func CheckID(field, id string) error {
	switch {
	case id == "":
		return refusal.Invalid.Errorf("%s is empty; give one", field)
	case utf8.RuneCountInString(id) > MaxIDChars:
		return refusal.Invalid.Errorf("%s is past the limit of %d characters; shorten it", field, MaxIDChars)
	case strings.TrimSpace(id) != id:
		return refusal.Invalid.Errorf("%s %q starts or ends with a space; remove it", field, id)
	case id == "." || id == ".." || !utf8.ValidString(id) || strings.ContainsFunc(id, unfitForID):
		return refusal.Invalid.Errorf(`%s %q cannot be used as an id; use printable characters other than / \ ? # and %%`, field, id)
	}
	return nil
}

func unfitForID(r rune) bool { return !unicode.IsPrint(r) || strings.ContainsRune(`/\?#%`, r) }

// CheckText refuses free text that is past the limit.
func CheckText(field, text string) error {
	if len(text) > MaxTextBytes {
		return refusal.TooLarge.Errorf("%s has %d bytes, past the limit of %d KiB; shorten it, or link to the rest", field, len(text), MaxTextBytes>>10)
	}
	return nil
}

// CheckTitle refuses a one-line name that is blank or past the limit.
func CheckTitle(field, title string) error {
	switch {
	case strings.TrimSpace(title) == "":
		return refusal.Invalid.Errorf("%s is empty; give one", field)
	case utf8.RuneCountInString(title) > MaxTitleChars:
		return refusal.Invalid.Errorf("%s is past the limit of %d characters; shorten it", field, MaxTitleChars)
	}
	return nil
}
