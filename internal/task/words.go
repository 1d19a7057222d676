package task

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"quorate/internal/base/limits"
)

const maxWordBytes = 100

// unspaced are the scripts that put no space between words.
var unspaced = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan, unicode.So,
}

// plainLetters replaces the letters that Unicode does not split into a plain one and an accent.
var plainLetters = strings.NewReplacer("ı", "i", "ø", "o", "ł", "l", "đ", "d", "ħ", "h", "æ", "ae", "œ", "oe")

// withoutAccents leaves the marks of other scripts than Latin and Greek, where they make another letter or a vowel.
func withoutAccents(text string) string {
	var letter rune
	return norm.NFC.String(plainLetters.Replace(strings.Map(func(r rune) rune {
		if !unicode.Is(unicode.Mn, r) {
			letter = r
		} else if unicode.In(letter, unicode.Latin, unicode.Greek) {
			return -1
		}
		return r
	}, norm.NFD.String(text))))
}

func isUnspaced(r rune) bool {
	return r > unicode.MaxASCII && (r == 'ー' || unicode.In(r, unspaced...))
}

// phrases cuts folded text into words and, in a script that has no spaces, runs of characters.
func phrases(text string) (found []string) {
	start, inRun := 0, false
	text = withoutAccents(limits.Fold(text)) + " "
	for at, r := range text {
		inWord := unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r) && at > start && !inRun
		if run := isUnspaced(r); !inWord && !run || run != inRun {
			if at > start {
				found = append(found, text[start:at])
			}
			if start, inRun = at, run; !inWord && !run {
				start += len(string(r))
			}
		}
	}
	return found
}

// Words returns what a text is found by, each once: its words, folded, and each character of a script that has no spaces.
func Words(text string) (words []string) {
	for _, phrase := range phrases(text) {
		if strings.ContainsFunc(phrase, isUnspaced) {
			words = append(words, strings.Split(phrase, "")...)
		} else {
			words = append(words, limits.Shorten(phrase, maxWordBytes))
		}
	}
	slices.Sort(words)
	return slices.Compact(words)
}

// Mentions reports whether a title has every word of a query, in any order and case, with or without accents.
func Mentions(title, query string) bool {
	own := phrases(title)
	return !slices.ContainsFunc(phrases(query), func(wanted string) bool {
		return !slices.ContainsFunc(own, func(phrase string) bool {
			return phrase == wanted || strings.ContainsFunc(wanted, isUnspaced) && strings.Contains(phrase, wanted)
		})
	})
}
