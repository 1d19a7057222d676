package api

import "time"

// CallbackPath is where a provider sends the browser back to, below the root of the service.
const CallbackPath = "/sign-in/callback"

// SignInOffer says whether people can sign in at a provider.
type SignInOffer struct {
	Offered bool `json:"offered"`
}

// SignInRequest starts a sign-in.
type SignInRequest struct {
	Port int `json:"port,omitempty" minimum:"1" maximum:"65535" doc:"The browser comes back to this port of 127.0.0.1, with code and state in the query. Without it, it comes back to the board."`
}

// SignInStart is a sign-in that has been started. The server keeps none of it.
type SignInStart struct {
	URL      string `json:"url" doc:"Where to send the browser."`
	State    string `json:"state" doc:"Ignore a browser that comes back with any other."`
	Verifier string `json:"verifier" doc:"A secret to keep until the browser comes back."`
}

// SignInProof finishes a sign-in.
type SignInProof struct {
	Code     string `json:"code" minLength:"1" maxLength:"8192"`
	State    string `json:"state" maxLength:"128"`
	Verifier string `json:"verifier" minLength:"43" maxLength:"128"`
}

// Link opens the board as its maker.
type Link struct {
	URL       string    `json:"url"`
	ExpiresAt time.Time `json:"expires_at"`
}
