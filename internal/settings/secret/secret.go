// Package secret keeps a stack's settings in AWS Secrets Manager.
package secret

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/secretsmanager"
	"github.com/aws/aws-sdk-go-v2/service/secretsmanager/types"

	"quorate/internal/base/refusal"
	"quorate/internal/settings"
)

// RefreshEvery is how long a function keeps the settings before it looks for a change.
const RefreshEvery = time.Minute

// NameFor returns the name of a stack's secret. It is no resource of the stack, so that
// it can be set before a deploy, and no deploy can reset it.
func NameFor(stack string) string { return stack + "-settings" }

// Store makes a file the stack's settings.
func Store(ctx context.Context, cloud aws.Config, stack string, file settings.File) error {
	text, err := file.Format()
	if err != nil {
		return err
	}
	client, name := secretsmanager.NewFromConfig(cloud), NameFor(stack)
	_, err = client.PutSecretValue(ctx, &secretsmanager.PutSecretValueInput{SecretId: &name, SecretString: new(string(text))})
	if isAbsent(err) {
		_, err = client.CreateSecret(ctx, &secretsmanager.CreateSecretInput{
			Name: &name, SecretString: new(string(text)), Description: new("Quorate's settings. Change them with: quorate config push"),
		})
	}
	return err
}

func isAbsent(err error) bool {
	_, absent := errors.AsType[*types.ResourceNotFoundException](err)
	return absent
}

// Follow returns a function that gives what build makes of a stack's settings, which are empty if there is no secret.
// It reads them when first called, and builds again when they change. If they cannot be read again, the last ones hold.
func Follow[T any](cloud aws.Config, stack string, log *slog.Logger, build func(settings.File) (T, error)) func(context.Context) (T, error) {
	f := &follower[T]{cloud: cloud, name: NameFor(stack), log: log, build: build}
	// Round drops the monotonic clock, which need not advance while Lambda has the process frozen.
	return func(ctx context.Context) (T, error) { return f.get(ctx, time.Now().Round(0)) }
}

type follower[T any] struct {
	cloud aws.Config
	name  string
	log   *slog.Logger
	build func(settings.File) (T, error)

	mu     sync.Mutex
	readAt time.Time
	text   string
	built  T
}

func (f *follower[T]) get(ctx context.Context, now time.Time) (T, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if now.Sub(f.readAt) < RefreshEvery {
		return f.built, nil
	}
	if err := f.refresh(ctx); err != nil && f.readAt.IsZero() {
		return f.built, &refusal.Error{Code: refusal.Unavailable, Message: "the settings cannot be read just now; the log has the cause", Cause: err}
	} else if err != nil {
		f.log.ErrorContext(ctx, "the last settings hold, since they cannot be read again", "error", err)
	}
	f.readAt = now
	return f.built, nil
}

func (f *follower[T]) refresh(ctx context.Context) error {
	text := ""
	if value, err := secretsmanager.NewFromConfig(f.cloud).GetSecretValue(ctx, &secretsmanager.GetSecretValueInput{SecretId: &f.name}); err == nil {
		text = aws.ToString(value.SecretString)
	} else if !isAbsent(err) {
		return err
	}
	if text == f.text && !f.readAt.IsZero() {
		return nil
	}
	file, err := settings.Parse([]byte(text), settings.NoEnvironment)
	if err != nil {
		fault := refusal.Public(err).Problems[0]
		return fmt.Errorf("line %d of the secret %s: %s", fault.Line, f.name, fault.Message)
	}
	built, err := f.build(file)
	if err == nil {
		f.text, f.built = text, built
	}
	return err
}
