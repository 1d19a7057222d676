package policy

// WaitForQuorum is the one variant of guard that can fire.
const WaitForQuorum = "wait_for_quorum"

// Guard is the short condition that a file may put on a move: one role and one threshold.
type Guard struct {
	Variant   string
	Role      Role
	Threshold Threshold
}

// Requirement compiles the guard to a single leaf.
func (g Guard) Requirement() *Requirement {
	return &Requirement{
		Name: string(g.Role) + "s", Panel: Panel{Roles: []Role{g.Role}}, Threshold: g.Threshold,
		CountsAuthors: true, Unrecognized: g.Variant != WaitForQuorum,
	}
}
