// Command claimSeat gives a task's seats and takes them away.
package main

import (
	"quorate/internal/transport/function"
	"quorate/internal/transport/rest"
)

func main() {
	f := function.ForRequests()
	function.Start(f, function.Gateway(rest.Handler(f.Service, rest.ClaimSeat)))
}
