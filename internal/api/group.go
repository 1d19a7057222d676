package api

// Group is a set of people that a requirement can name.
type Group struct {
	ID         string   `json:"id"`
	Members    []string `json:"members"`
	FromSignIn []string `json:"from_sign_in,omitempty" doc:"The members whom the sign-in provider put there, and can take out."`
}

// GroupEdit creates a group, or replaces its members.
type GroupEdit struct {
	Members []string `json:"members"`
}

// GroupReply carries one group.
type GroupReply struct {
	Group    Group    `json:"group"`
	Warnings []string `json:"warnings,omitempty"`
}

// GroupList is a page of groups, by id.
type GroupList struct {
	Groups []Group `json:"groups"`
	More
}

// Items implements List.
func (l GroupList) Items() []Group { return l.Groups }
