package api

// Person is someone who may hold keys. A key's subject is registered as a person when the key is made.
type Person struct {
	ID        string            `json:"id"`
	Name      string            `json:"name"`
	Email     string            `json:"email"`
	Logins    map[string]string `json:"logins"`
	Disabled  bool              `json:"disabled"`
	CanVote   bool              `json:"can_vote" doc:"They have a user or admin key or sign in with such a role, and are not disabled."`
	VotesOnly VotesOnly         `json:"votes_only,omitempty" enum:"on_forge,after_sign_in" doc:"How one for whom can_vote is false votes all the same, by a login."`
	SignsInAs string            `json:"signs_in_as,omitempty" doc:"The account at the provider that they are tied to, as a login for sign_in."`
}

// VotesOnly is how a person votes who has a login, and no key to vote with.
type VotesOnly string

// The ways to vote by a login.
const (
	OnForge     VotesOnly = "on_forge"
	AfterSignIn VotesOnly = "after_sign_in"
)

// PersonEdit registers or changes a person. What is left out stays as it is.
type PersonEdit struct {
	Name     *string           `json:"name,omitempty"`
	Email    *string           `json:"email,omitempty"`
	Logins   map[string]string `json:"logins,omitzero" doc:"Their login by the name of each forge, or by sign_in. It replaces those that they had."`
	Disabled *bool             `json:"disabled,omitempty" doc:"A disabled person's keys are refused, and their approvals in open rounds stop counting."`
}

// PersonReply carries one person.
type PersonReply struct {
	Person Person `json:"person"`
}

// PersonList is a page of people, by id.
type PersonList struct {
	People []Person `json:"people"`
	More
}

// Items implements List.
func (l PersonList) Items() []Person { return l.People }
