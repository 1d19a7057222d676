package identity

import (
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"regexp"
	"strings"

	"quorate/internal/base/limits"
)

// keyPrefix tells a key from a token, and lets secret scanners find a leaked one.
const keyPrefix = "qk_"

// NewKey returns the text of a new key with this id, and the hash to store in its place.
// The secret has 128 random bits, so a fast hash is enough.
func NewKey(id string) (key string, hash []byte) {
	key = keyPrefix + id + "_" + rand.Text()
	sum := sha256.Sum256([]byte(key))
	return key, sum[:]
}

// KeyID returns the id inside a credential that has the form of a key.
func KeyID(credential string) (id string, isKey bool) {
	rest, isKey := strings.CutPrefix(credential, keyPrefix)
	id, _, _ = strings.Cut(rest, "_")
	return id, isKey && limits.CheckID("key", id) == nil
}

var wholeKey = regexp.MustCompile(keyPrefix + `[^_\s]+_[A-Z2-7]{26}`)

// ContainsKey reports whether a key stands anywhere in a text.
func ContainsKey(text string) bool { return wholeKey.MatchString(text) }

// KeyMatches reports whether a key is the one whose hash was stored.
func KeyMatches(key string, hash []byte) bool {
	sum := sha256.Sum256([]byte(key))
	return subtle.ConstantTimeCompare(sum[:], hash) == 1
}
