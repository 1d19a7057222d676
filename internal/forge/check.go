package forge

// Subject is a part of a forge's setup.
type Subject string

// What a check looks at.
const (
	Access     Subject = "access"
	Webhook    Subject = "webhook"
	Protection Subject = "protection"
)

// Subjects are in the order in which to mend them.
var Subjects = []Subject{Access, Webhook, Protection}

// Finding is a fault and how to mend it, or else a note of what could not be checked.
type Finding struct {
	Subject Subject `json:"subject"`
	Fault   bool    `json:"fault"`
	Text    string  `json:"text"`
}

// Findings has nothing on a subject that is in order.
type Findings []Finding

// Need adds a fault unless a condition holds.
func (f *Findings) Need(subject Subject, holds bool, otherwise string) {
	if !holds {
		*f = append(*f, Finding{subject, true, otherwise})
	}
}

// Note adds what is no fault.
func (f *Findings) Note(subject Subject, text string) { *f = append(*f, Finding{subject, false, text}) }
