package policy

// Role is the part that someone plays in a task.
type Role string

// The four roles that have seats, and the runner, which has none.
const (
	Reviewer     Role = "reviewer"
	Approver     Role = "approver"
	Watcher      Role = "watcher"
	Collaborator Role = "collaborator"
	Runner       Role = "runner"
)

// Decides reports whether the role's seats can vote.
func (r Role) Decides() bool { return r == Reviewer || r == Approver }

// Seated reports whether the role has seats.
func (r Role) Seated() bool { return r.Decides() || r == Watcher || r == Collaborator }

// Participant is an agent or a person. The two may share an id without being the same.
type Participant struct {
	ID     string `cbor:"1,keyasint,omitempty"`
	Person bool   `cbor:"2,keyasint,omitempty"`
}

// Agent names an agent.
func Agent(id string) Participant { return Participant{ID: id} }

// Person names a person.
func Person(id string) Participant { return Participant{ID: id, Person: true} }
