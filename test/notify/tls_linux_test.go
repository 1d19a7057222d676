//go:build integration

package notify_test

import (
	"crypto/x509"
	"encoding/pem"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/connect/email"
	"quorate/internal/followup/notice"
	"quorate/test/harness"
)

// certificate writes httptest's, which is for 127.0.0.1, and its key.
func certificate(t *testing.T) (certFile, keyFile string) {
	server := httptest.NewTLSServer(nil)
	defer server.Close()
	write := func(kind string, der []byte) string {
		path := filepath.Join(t.TempDir(), "pem")
		require.NoError(t, os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}), 0o600))
		return path
	}
	return write("CERTIFICATE", server.Certificate().Raw), write("PRIVATE KEY", harness.Must(x509.MarshalPKCS8PrivateKey(server.TLS.Certificates[0].PrivateKey))(t))
}

// A process reads SSL_CERT_FILE once, and no other test of this package checks a certificate.
func TestMailGoesOverTLSToAServerThatRequiresItAndHasTheRightName(t *testing.T) {
	cert, key := certificate(t)
	t.Setenv("SSL_CERT_FILE", cert)
	for scheme, requirement := range map[string]string{"smtp": "--smtp-require-starttls", "smtps": "--smtp-require-tls"} {
		server := harness.Must(startMailpit("--smtp-tls-cert", cert, "--smtp-tls-key", key, requirement))(t)
		t.Cleanup(func() { assert.NoError(t, server.lifeline.Close()) })
		box := server.newMailbox(t)
		send := func(host string) error {
			to := email.Server{URL: &url.URL{Scheme: scheme, Host: host}, Username: "quorate", Password: "sesame", From: "q@" + box.domain}
			return to.Send(t.Context(), "id", "maya@example.com", notice.Notice{Subject: "T"})
		}
		require.NoError(t, send(box.smtp), scheme)
		assert.ErrorContains(t, send(strings.Replace(box.smtp, "127.0.0.1", "localhost", 1)), "certificate", scheme)
		assert.Len(t, box.take(), 1, scheme)
	}
}
