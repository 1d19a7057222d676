// Package demo takes three tasks through a throwaway server, with scripted agents that use its real interfaces.
package demo

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"golang.org/x/sync/errgroup"

	"quorate/internal/base/sleep"
	"quorate/internal/cli/client"
	"quorate/localstack"
)

// Options is how to run the demo.
type Options struct {
	Out io.Writer
	// KeepServing leaves the server and the agents running after the script, until the context ends.
	KeepServing bool
	// Exports spells the shell command that points the command line at a server.
	Exports func(localstack.Folder, localstack.Started) string
}

// Run plays the demo, and removes its data afterwards.
func Run(ctx context.Context, options Options) (err error) {
	path, err := os.MkdirTemp("", "quorate-demo-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(path)) }()
	folder := localstack.Folder(path)

	running, stop := context.WithCancel(ctx)
	defer stop()
	jobs, running := errgroup.WithContext(running)
	jobs.Go(func() error {
		return localstack.Serve(running, localstack.Options{Addr: "127.0.0.1:0", Folder: folder, Logs: io.Discard, Ready: func(started localstack.Started) {
			jobs.Go(func() error {
				defer stop()
				return present(running, options, folder, started)
			})
		}})
	})
	if err := jobs.Wait(); ctx.Err() == nil {
		return err
	}
	return nil
}

func present(ctx context.Context, options Options, folder localstack.Folder, started localstack.Started) error {
	s := &stage{out: options.Out, admin: client.Client{URL: started.URL, Credential: started.AdminKey}}
	if err := s.play(ctx); err != nil {
		return err
	}
	s.sayf("\nBoard: %s", started.SignInLink)
	if !options.KeepServing {
		s.sayf("The server stops now, and that link with it. To look around, run: quorate demo --serve")
		return nil
	}
	s.sayf("For the commands above: %s", options.Exports(folder, started))
	s.sayf("\nApprove a task or send one back: the scripted agents are still at work. Ctrl-C stops the demo, and deletes its data.")
	for {
		if err := s.takeTurns(ctx, ""); err != nil && ctx.Err() == nil {
			s.sayf("  %v", err) // The visitor may have taken a task or an agent away.
		}
		if sleep.For(ctx, time.Second) != nil {
			return nil
		}
	}
}

// stage is a server, its scripted agents and the narration.
type stage struct {
	out    io.Writer
	admin  client.Client
	agents []agent
}

func (s *stage) sayf(format string, args ...any) { fmt.Fprintf(s.out, format+"\n", args...) }
