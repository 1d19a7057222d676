package policy

import "slices"

// Ownership is what a CODEOWNERS file says of a submission's paths. It is worked out beforehand,
// with one share for all the paths that have the same owners, so that their number makes no verdict dearer. It is never changed.
type Ownership struct {
	// Problem says why the owners are not known.
	Problem string `cbor:"2,keyasint,omitempty"`
	// People are all who own any of the paths.
	People []string `cbor:"3,keyasint,omitempty"`
	Shares []Share  `cbor:"4,keyasint,omitempty"`
}

// Share is the changed paths that have the same owners.
type Share struct {
	// Owners are as the file names them, and FirstPath is one of so many Paths. Both texts are only shown.
	Owners    string `cbor:"1,keyasint"`
	FirstPath string `cbor:"2,keyasint"`
	Paths     int    `cbor:"3,keyasint"`
	// People are places in the Ownership's.
	People []uint8 `cbor:"4,keyasint,omitempty"`
}

// Incomplete reports whether the owners were looked for, and some path's were not found.
func (o *Ownership) Incomplete() bool {
	return o != nil && (o.Problem != "" || slices.ContainsFunc(o.Shares, func(s Share) bool { return len(s.People) == 0 }))
}

// MetBy reports whether each share has an owner among the people.
func (o *Ownership) MetBy(people []string) bool {
	return o != nil && o.Problem == "" && !slices.ContainsFunc(o.Shares, func(share Share) bool {
		return !slices.ContainsFunc(share.People, func(place uint8) bool { return slices.Contains(people, o.People[place]) })
	})
}

// evaluateOwners makes the requirement into one that needs, for each share, an approval from one of its people.
func (e *evaluation) evaluateOwners(result *Result) {
	if e.Ownership == nil || e.Ownership.Problem != "" {
		result.Required, result.Reason = 1, ThresholdUnsatisfiable
		return
	}
	whole, shares := *result.Requirement, e.Ownership.Shares
	whole.AllOf, result.Parts = make([]Requirement, len(shares)), make([]Result, len(shares))
	for i := range shares {
		people := make([]string, len(shares[i].People))
		for n, place := range shares[i].People {
			people[n] = e.Ownership.People[place]
		}
		whole.AllOf[i] = Requirement{Name: shares[i].Owners, Index: whole.Index, Panel: Panel{People: people}, Threshold: AtLeast(1)}
		result.Parts[i] = Result{Requirement: &whole.AllOf[i], Share: &shares[i]}
		e.count(&result.Parts[i])
	}
	result.Requirement = &whole
	result.combine()
}
