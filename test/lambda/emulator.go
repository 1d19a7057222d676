//go:build integration

package lambda

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"os/exec"
	"sync"
	"sync/atomic"
	"time"

	"quorate/test/harness"
	"quorate/test/testenv"
)

// supervise ends the emulator when its own input closes, as it does however the test ends. The function then exits by itself.
const supervise = `"$@" & read -r _; kill -9 $!`

var emulator = sync.OnceValues(func() (string, error) { return testenv.FindTool("aws-lambda-rie") })

func (f *function) start() (address string, err error) {
	address, runtimeAddress := freeAddress(), freeAddress()
	command := exec.Command("sh", "-c", supervise, "sh", f.emulator,
		"--runtime-interface-emulator-address", address, "--runtime-api-address", runtimeAddress, f.bootstrap)
	command.Env, command.Stdout, command.Stderr, command.WaitDelay = f.env, f.logs, f.logs, time.Second
	lifeline, err := command.StdinPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		return "", err
	}
	f.mu.Lock()
	f.stops = append(f.stops, func() { _, _ = lifeline.Close(), command.Wait() })
	f.mu.Unlock()

	// The emulator may take an event, and start the function, before it listens for the function.
	return address, errors.Join(f.awaitListening(address), f.awaitListening(runtimeAddress))
}

func (f *function) awaitListening(address string) error {
	for deadline := time.Now().Add(harness.Patience); ; time.Sleep(2 * time.Millisecond) {
		connection, err := net.Dial("tcp", address)
		if err == nil {
			return connection.Close()
		}
		if time.Now().After(deadline) {
			return fmt.Errorf("the emulator of %s did not start: %w", f.Name(), err)
		}
	}
}

// Emulators take ports below those that the system hands out, so that nothing else is given one meanwhile.
const firstPort, ports = 12000, 20000

var portOffset, portsTried = rand.Int64N(ports), atomic.Int64{}

// freeAddress finds a port for an emulator, which cannot say which one it took.
func freeAddress() string {
	for range ports {
		port := firstPort + (portOffset+portsTried.Add(1))%ports
		if listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port)); err == nil && listener.Close() == nil {
			return listener.Addr().String()
		}
	}
	panic("no port is free")
}
