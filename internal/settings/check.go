package settings

import (
	"net/netip"
	"net/url"
	"reflect"
	"regexp"
	"strconv"
	"strings"
)

// need reports a field, given by a pointer, that was left out.
func (r *reader) need(field any, name, owner string) {
	if value := reflect.ValueOf(field).Elem(); value.IsZero() {
		r.fault(field, "%s needs %s", owner, name)
	}
}

// forbid reports a field, given by a pointer, that was not left out.
func (r *reader) forbid(field any, name, owner string) {
	if !reflect.ValueOf(field).Elem().IsZero() {
		r.fault(field, "%s takes no %s; remove it", owner, name)
	}
}

// address checks a web address, if there is one. It returns nil unless there is a sound one.
func (r *reader) address(field any, text, name string) *url.URL {
	if text == "" {
		return nil
	}
	address, err := url.Parse(text)
	if err != nil || address.Hostname() == "" || (address.Scheme != "https" && address.Scheme != "http") {
		r.fault(field, "%s must be an address that starts with https:// or http://", name)
		return nil
	}
	r.port(field, address, name)
	return address
}

func (r *reader) port(field any, address *url.URL, name string) {
	if port, err := strconv.ParseUint(address.Port(), 10, 16); address.Port() != "" && (err != nil || port == 0) {
		r.fault(field, "the port in %s must be from 1 to 65535", name)
	}
}

// secureAddress checks the address of a service to which Quorate sends a credential.
func (r *reader) secureAddress(field any, text, name string) {
	if address := r.address(field, text, name); address != nil && address.Scheme != "https" && !IsLoopback(address.Hostname()) {
		r.fault(field, "%s must start with https://, since a secret is sent there; only loopback may use http://", name)
	}
}

// IsLoopback reports whether a host is this machine.
func IsLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || (err == nil && address.IsLoopback())
}

var namePattern = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,39}$`)

func (r *reader) uniqueName(name *string, taken map[string]bool, kind string) {
	switch {
	case *name == "": // Reported already.
	case !namePattern.MatchString(*name):
		r.fault(name, "a %s's name must be up to 40 lower-case letters, digits, - and _", kind)
	case taken[*name]:
		r.fault(name, "another %s has this name; give each a name of its own", kind)
	}
	taken[*name] = true
}
