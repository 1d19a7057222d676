//go:build integration

package testenv

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"time"
)

const motoStartTimeout = 2 * time.Minute

// superviseMoto ends moto when its own input closes, as it does however the test binary ends.
const superviseMoto = `"$0" -H 127.0.0.1 -p 0 & exec >&- 2>&-; read -r _; kill $!`

var (
	// MotoURL starts moto on first use. Calls to its DynamoDB go through a dynamoproxy.
	MotoURL = sync.OnceValues(startMoto)
	// lifeline is the supervisor's input. It is held here so that the garbage collector does not close it.
	lifeline io.WriteCloser

	listening = regexp.MustCompile(`Running on (http://127\.0\.0\.1:\d+)`)
)

func startMoto() (*url.URL, error) {
	moto, err := FindTool("moto_server")
	if err != nil {
		return nil, err
	}
	output, outputEnd, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	supervisor := exec.Command("sh", "-c", superviseMoto, moto)
	supervisor.Env = append(os.Environ(), "AWS_EC2_METADATA_DISABLED=true")
	supervisor.Stdout, supervisor.Stderr = outputEnd, outputEnd
	if lifeline, err = supervisor.StdinPipe(); err != nil {
		return nil, err
	}
	if err := errors.Join(supervisor.Start(), outputEnd.Close()); err != nil {
		return nil, err
	}

	giveUp := time.AfterFunc(motoStartTimeout, func() { _ = lifeline.Close() })
	defer giveUp.Stop()
	var said strings.Builder
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if match := listening.FindStringSubmatch(lines.Text()); match != nil {
			go func() { _, _ = io.Copy(io.Discard, output) }() // Its request log would fill the pipe.
			return url.Parse(match[1])
		}
		fmt.Fprintln(&said, lines.Text())
	}
	return nil, fmt.Errorf("%s did not start:\n%s", moto, &said)
}
