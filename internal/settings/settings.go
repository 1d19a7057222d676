// Package settings reads the settings file, which holds whatever reaches outside Quorate.
// No fault that it reports quotes a value, since any value may be a secret in the wrong place.
package settings

import (
	"cmp"
	"slices"
	"strings"

	"quorate/internal/base/refusal"
)

// MaxBytes is the most that a file may hold, which is the most that a secret on AWS may.
const MaxBytes = 64 << 10

// File is the whole file. The zero File calls nobody.
type File struct {
	// PublicURL is where people reach Quorate, with no slash at the end. It may be empty.
	PublicURL string     `yaml:"public_url,omitempty"`
	SignIn    *SignIn    `yaml:"sign_in,omitempty"`
	Notify    []Receiver `yaml:"notify,omitempty"`
	Forges    []Forge    `yaml:"forges,omitempty"`
}

// Secret is text that prints as dots, so that a log or an error cannot give it away. Convert it to a string to use it.
type Secret string

func (Secret) String() string { return "•••" }

// MarshalJSON keeps a secret out of JSON logs.
func (s Secret) MarshalJSON() ([]byte, error) { return []byte(`"` + s.String() + `"`), nil }

// Environment looks up a variable, as os.LookupEnv does.
type Environment func(name string) (value string, ok bool)

// Parse reads a file. Its error is a *refusal.Error, with a problem for each fault.
func Parse(data []byte, env Environment) (File, error) {
	var file File
	r := &reader{env: env, lines: map[any]int{}, faulty: map[any]bool{}}
	if r.read(data, &file); len(r.problems) == 0 {
		file.check(r)
	}
	if len(r.problems) > 0 {
		slices.SortStableFunc(r.problems, func(a, b refusal.Problem) int { return cmp.Compare(a.Line, b.Line) })
		return File{}, &refusal.Error{Code: refusal.Invalid, Message: "the settings are refused", Problems: r.problems}
	}
	return file, nil
}

func (f *File) check(r *reader) {
	if public := r.address(&f.PublicURL, f.PublicURL, "public_url"); public != nil && (public.User != nil || strings.ContainsAny(f.PublicURL, "?# ")) {
		r.fault(&f.PublicURL, "public_url starts every link that is sent, so it takes no login, space, ? or #; remove that part")
	}
	f.PublicURL = strings.TrimRight(f.PublicURL, "/")
	if f.SignIn != nil {
		f.SignIn.check(r)
	}
	receivers, forges := map[string]bool{}, map[string]bool{}
	for i := range f.Notify {
		f.Notify[i].check(r)
		r.uniqueName(&f.Notify[i].Name, receivers, "receiver")
	}
	for i := range f.Forges {
		f.Forges[i].check(r)
		r.uniqueName(&f.Forges[i].Name, forges, "forge")
	}
}
