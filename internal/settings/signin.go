package settings

import (
	"slices"

	"quorate/internal/base/limits"
)

// SignIn is the OpenID Connect provider at which people sign in.
type SignIn struct {
	Issuer       string `yaml:"issuer,omitempty"`
	ClientID     string `yaml:"client_id,omitempty"`
	ClientSecret Secret `yaml:"client_secret,omitempty"`
	Roles        Roles  `yaml:"roles,omitempty"`
	// Groups maps a group of Quorate's to the provider's group that fills it.
	Groups map[string]string `yaml:"groups,omitempty"`
}

// Roles lists who gets each role: the provider's groups, or domains such as "@example.com".
type Roles struct {
	Admin  []string `yaml:"admin,omitempty"`
	User   []string `yaml:"user,omitempty"`
	Viewer []string `yaml:"viewer,omitempty"`
}

func (s *SignIn) check(r *reader) {
	r.need(&s.Issuer, "issuer", "sign_in")
	r.secureAddress(&s.Issuer, s.Issuer, "issuer")
	r.need(&s.ClientID, "client_id", "sign_in")
	r.need(&s.Roles, "roles, or nobody could sign in", "sign_in")
	for _, entries := range []*[]string{&s.Roles.Admin, &s.Roles.User, &s.Roles.Viewer} {
		if slices.Contains(*entries, "") || slices.Contains(*entries, "@") {
			r.fault(entries, `a role lists groups, or domains such as "@example.com"; remove the empty one`)
		}
	}
	for ours, theirs := range s.Groups {
		if limits.CheckID("group", ours) != nil || theirs == "" {
			r.fault(entry{&s.Groups, ours}, `groups maps a group's id to the provider's name for it, as in {backend: "acme:backend"}`)
		}
	}
}
