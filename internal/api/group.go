package api

// Group is a set of people that a requirement can name.
type Group struct {
	ID      string   `json:"id"`
	Members []string `json:"members"`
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
