package oidc

import (
	"cmp"
	"context"
	"slices"
	"strings"

	openid "github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"quorate/internal/api"
	"quorate/internal/identity"
	"quorate/internal/settings"
)

// claims is what a provider says of someone, in an ID token or at its userinfo endpoint.
type claims map[string]any

func (c claims) text(name string) string {
	text, _ := c[name].(string)
	return text
}

// list reads a list of texts, which some providers send bare if it has one item.
func (c claims) list(name string) (texts []string) {
	items, isList := c[name].([]any)
	if !isList {
		items = []any{c[name]}
	}
	for _, item := range items {
		if text, _ := item.(string); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

// profile is the part of the claims that Quorate uses. Its email is verified.
type profile struct {
	login, name, email string
	groups             []string
}

func (p *profile) add(c claims) {
	p.login, p.name = cmp.Or(p.login, c.text("preferred_username")), cmp.Or(p.name, c.text("name"))
	// Cognito sends the flag as text, and has its own name for groups.
	if verified := c["email_verified"]; verified == true || verified == "true" {
		p.email = cmp.Or(p.email, c.text("email"))
	}
	p.groups = slices.Concat(p.groups, c.list("groups"), c.list("cognito:groups"))
}

// readClaims asks the userinfo endpoint too, since providers differ in what they put in an ID token.
func readClaims(ctx context.Context, from *openid.Provider, token *oauth2.Token, idToken *openid.IDToken) (said profile, err error) {
	var inToken, inInfo claims
	if err := idToken.Claims(&inToken); err != nil {
		return said, errUnavailable(err)
	}
	if said.add(inToken); from.UserInfoEndpoint() == "" {
		return said, nil
	}
	info, err := from.UserInfo(ctx, oauth2.StaticTokenSource(token))
	if err == nil {
		err = info.Claims(&inInfo)
	}
	switch {
	case err != nil:
		return said, errUnavailable(err)
	case info.Subject != idToken.Subject:
		return said, errRefused("the provider's userinfo is about someone else")
	}
	said.add(inInfo)
	return said, nil
}

// matches reports whether an entry of roles, a group or "@" and a domain, takes this person in.
func (p *profile) matches(entry string) bool {
	if !strings.HasPrefix(entry, "@") {
		return slices.Contains(p.groups, entry)
	}
	at := strings.LastIndex(p.email, "@")
	// With equal lengths, no letter outside ASCII can fold to one of the domain's.
	return at > 0 && len(p.email[at:]) == len(entry) && strings.EqualFold(p.email[at:], entry)
}

func (p *profile) visitor(rules settings.SignIn, subject string) identity.Visitor {
	visitor := identity.Visitor{Issuer: rules.Issuer, Subject: subject, Login: cmp.Or(p.login, p.email), Name: p.name, Email: p.email}
	switch {
	case slices.ContainsFunc(rules.Roles.Admin, p.matches):
		visitor.Role = api.AdminRole
	case slices.ContainsFunc(rules.Roles.User, p.matches):
		visitor.Role = api.UserRole
	case slices.ContainsFunc(rules.Roles.Viewer, p.matches):
		visitor.Role = api.ViewerRole
	}
	for ours, theirs := range rules.Groups {
		if slices.Contains(p.groups, theirs) {
			visitor.Groups = append(visitor.Groups, ours)
		}
	}
	slices.Sort(visitor.Groups)
	return visitor
}
