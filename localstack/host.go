package localstack

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"quorate/internal/base/refusal"
	"quorate/internal/transport/web"
)

// checkHost refuses a request that reached loopback under another name. That is how a
// web page whose own name resolves to this machine would pass for the same origin.
func checkHost(service web.Service, publicURL string, next http.Handler) http.Handler {
	publicName := ""
	if public, err := url.Parse(publicURL); err == nil {
		publicName = public.Hostname()
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		local, _ := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
		name := (&url.URL{Host: r.Host}).Hostname()
		if local != nil && local.IP.IsLoopback() && !namesThisMachine(name) && !strings.EqualFold(name, publicName) {
			service.Fail(w, r, refusal.Forbidden.Errorf("this server does not answer to the name %.200q; use localhost, or start it with --public-url", name))
			return
		}
		next.ServeHTTP(w, r)
	})
}

// namesThisMachine accepts any address, since only a name can be made to resolve here.
func namesThisMachine(name string) bool {
	_, err := netip.ParseAddr(name)
	return err == nil || strings.EqualFold(name, "localhost")
}
