package audit

import (
	"slices"
	"time"

	"quorate/internal/policy"
)

// token is what the auditor knows of a session token or a run token.
type token struct {
	keyID    string
	issuedAt time.Duration
	// seenVersion is the latest version of its task that it can have been shown.
	seenVersion int64
}

// TokenIssued notes a token that a request was given.
func (a *Auditor) TokenIssued(r *Request, taskID, secret string) {
	a.tokens[secret] = &token{keyID: r.Caller.KeyID, issuedAt: a.now(), seenVersion: a.tasks[taskID].head.Version}
}

// Authenticated audits a credential that has been accepted.
func (a *Auditor) Authenticated(r *Request) {
	who, keyID, since := r.Caller.Participant(), r.Caller.KeyID, a.freshFor(r)
	if token := a.tokens[r.Credential]; token != nil {
		keyID = token.keyID
		a.require(!a.lostAccess(who, token.issuedAt, since), AccessEnds, "#%d used a token that %s had before it was deleted", r.Number, who.ID)
	}
	key := a.keys[keyID]
	a.require(!key.revoked.alwaysSince(since), AccessEnds, "#%d was let in by key %s, which is revoked", r.Number, keyID)
	a.require(!a.lockedOut[key.holder].alwaysSince(since), AccessEnds, "#%d was let in by a key of %s, who is locked out", r.Number, key.holder.ID)
}

// freshFor returns the moment before which a request must have seen every commit.
func (a *Auditor) freshFor(r *Request) time.Duration { return r.began - a.bounds.Spread }

// Whether a session or a verdict came before a lock-out that has been lifted since is a matter of clocks.
// So one within the skew of a lock-out may be taken for either.

// lostAccess reports whether what someone had at one moment must be known to be void at another.
func (a *Auditor) lostAccess(p policy.Participant, hadAt, knownAt time.Duration) bool {
	return slices.ContainsFunc(a.lockedOut[p], func(out period) bool {
		return out.from < knownAt && (out.until == ongoing || hadAt < out.askedAt-a.bounds.Skew)
	})
}

// mayHaveLostAccess reports whether what someone asked for at a moment can be void by now.
func (a *Auditor) mayHaveLostAccess(p policy.Participant, askedAt time.Duration) bool {
	return a.lockedOut[p].everSince(askedAt - a.bounds.Skew)
}
