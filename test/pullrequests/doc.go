// Package pullrequests tests the gating of pull requests: the rules alone, and under the build tag "integration" against a real Gitea.
package pullrequests
