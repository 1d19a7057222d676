package identity

import (
	"bytes"
	"context"
	"crypto/sha256"
	"slices"
	"sync/atomic"
	"time"
)

// Verifier checks tokens, and remembers the last few good ones, since parsing a token is a tenth of a short request's work.
// It saves no read. The zero value is ready, and is safe for concurrent use.
type Verifier struct {
	// recent is indexed by the first byte of a token's hash.
	recent [256]atomic.Pointer[verified]
}

// verified holds for as long as its token has not expired, and the secrets are the same.
type verified struct {
	hash    [sha256.Size]byte
	secrets [][]byte
	expires time.Time
	caller  Caller
}

// Verify says who holds a token. The caller's Grant may be shared, and must not be changed.
func (v *Verifier) Verify(ctx context.Context, s Secrets, token string, now time.Time) (Caller, error) {
	secrets, err := s.load(ctx)
	if err != nil {
		return Caller{}, err
	}
	hash := sha256.Sum256([]byte(token))
	slot := &v.recent[hash[0]]
	if known := slot.Load(); known != nil && known.hash == hash && now.Before(known.expires) && slices.EqualFunc(known.secrets, secrets, bytes.Equal) {
		return known.caller, nil
	}
	caller, expires, err := verify(secrets, token, now)
	if err == nil {
		slot.Store(&verified{hash, secrets, expires, caller})
	}
	return caller, err
}
