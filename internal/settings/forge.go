package settings

import "github.com/golang-jwt/jwt/v5"

// The types of forge.
const (
	Gitea  = "gitea"
	GitHub = "github"
)

// Forge is a host of pull requests.
type Forge struct {
	Name  string `yaml:"name,omitempty"`
	Type  string `yaml:"type,omitempty"`
	URL   string `yaml:"url,omitempty"`
	Token Secret `yaml:"token,omitempty"`
	// AppID and PrivateKey are a GitHub App's, in place of a token.
	AppID         int64  `yaml:"app_id,omitempty"`
	PrivateKey    Secret `yaml:"private_key,omitempty"`
	WebhookSecret Secret `yaml:"webhook_secret,omitempty"`
	// Repositories maps a repository, or a pattern, to a workflow.
	Repositories map[string]string `yaml:"repositories,omitempty"`
}

func (f *Forge) check(r *reader) {
	r.need(&f.Name, "name", "a forge")
	r.secureAddress(&f.URL, f.URL, "url")
	r.need(&f.WebhookSecret, "webhook_secret", "a forge")
	r.need(&f.Repositories, "repositories", "a forge")
	for repository, workflow := range f.Repositories {
		if workflow == "" {
			r.fault(entry{&f.Repositories, repository}, "a repository needs a workflow, as in {acme/shop: pull-request}")
		}
	}
	switch {
	case f.Type == Gitea:
		r.need(&f.URL, "url", "a Gitea forge")
		r.need(&f.Token, "token", "a Gitea forge")
		r.forbid(&f.AppID, "app_id", "a Gitea forge")
		r.forbid(&f.PrivateKey, "private_key", "a Gitea forge")
	case f.Type != GitHub:
		r.fault(&f.Type, "a forge's type must be gitea or github")
	case f.AppID != 0 || f.PrivateKey != "":
		r.need(&f.AppID, "app_id", "a GitHub App")
		r.need(&f.PrivateKey, "private_key", "a GitHub App")
		r.forbid(&f.Token, "token", "a GitHub App")
		if _, err := jwt.ParseRSAPrivateKeyFromPEM([]byte(f.PrivateKey)); err != nil && f.PrivateKey != "" {
			r.fault(&f.PrivateKey, "private_key is not an RSA key in PEM; give the whole text of the file that GitHub made for the App")
		}
	default:
		r.need(&f.Token, "app_id and private_key, or token", "a GitHub forge")
	}
}
