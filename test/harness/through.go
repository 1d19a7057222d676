package harness

import "net/http"

// Through returns the same actor, talking to the same server on another port, where see is shown each request first.
func (l *Local) Through(a Actor, see func(*http.Request)) Actor {
	l.tb.Helper()
	a.API.URL = listen(l.tb, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		see(r)
		l.Server.Stack.Handler.ServeHTTP(w, r)
	}))
	return a
}
