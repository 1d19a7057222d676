// Command quorumSnapshot says whether a task waits, for whom, and why.
package main

import (
	"quorate/internal/transport/function"
	"quorate/internal/transport/rest"
)

func main() {
	f := function.ForRequests()
	function.Start(f, function.Gateway(rest.Handler(f.Service, rest.QuorumSnapshot)))
}
