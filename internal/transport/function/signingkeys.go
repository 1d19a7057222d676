package function

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/secretsmanager"
	"github.com/aws/aws-sdk-go-v2/service/secretsmanager/types"

	"quorate/internal/identity"
)

const (
	refreshEvery = 5 * time.Minute
	// handover is how long a new key waits before it signs, so that every warm function knows it first.
	handover = 2 * refreshEvery
	// overlap is how long the key before it is honoured: until the last token that it signed has expired.
	overlap = handover + identity.TokenLifetime
	// While the secret cannot be read, the keys in hand serve until they are maxKeyAge old, and it is asked for every retryEvery.
	maxKeyAge  = time.Hour
	retryEvery = 30 * time.Second
)

// signingKeys reads the signing secret when a token first needs it, and follows its rotation.
type signingKeys struct {
	secretID string
	client   func() *secretsmanager.Client
	now      func() time.Time
	log      *slog.Logger

	mu                sync.Mutex
	current, previous []byte
	rotatedAt, readAt time.Time
	failedAt          time.Time
}

func newSigningKeys(cloud aws.Config, secretID string, log *slog.Logger) *signingKeys {
	client := sync.OnceValue(func() *secretsmanager.Client { return secretsmanager.NewFromConfig(cloud) })
	// Round drops the monotonic clock, which need not advance while Lambda has the process frozen.
	return &signingKeys{secretID: secretID, client: client, log: log, now: func() time.Time { return time.Now().Round(0) }}
}

// load is an identity.Secrets.
func (k *signingKeys) load(ctx context.Context) ([][]byte, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	now := k.now()
	if age := now.Sub(k.readAt); age >= maxKeyAge {
		if err := k.refresh(ctx, now); err != nil {
			return nil, err
		}
	} else if age >= refreshEvery && now.Sub(k.failedAt) >= retryEvery {
		k.tryRefresh(ctx, now)
	}
	switch {
	case k.previous == nil:
		return [][]byte{k.current}, nil
	case now.Sub(k.rotatedAt) < handover:
		return [][]byte{k.previous, k.current}, nil
	default:
		return [][]byte{k.current, k.previous}, nil
	}
}

// tryRefresh leaves the request the time to go on with the keys in hand.
func (k *signingKeys) tryRefresh(ctx context.Context, now time.Time) {
	ctx, cancel := context.WithTimeout(ctx, callTime)
	defer cancel()
	if err := k.refresh(ctx, now); err != nil {
		k.failedAt = now
		k.log.WarnContext(ctx, "the signing secret could not be read again, so the keys in hand are used", "error", err)
	}
}

func (k *signingKeys) refresh(ctx context.Context, now time.Time) error {
	current, rotatedAt, err := k.read(ctx, "AWSCURRENT")
	if err != nil {
		return err
	}
	var previous []byte
	if now.Sub(rotatedAt) < overlap {
		previous, _, err = k.read(ctx, "AWSPREVIOUS")
		if _, neverRotated := errors.AsType[*types.ResourceNotFoundException](err); err != nil && !neverRotated {
			return err
		}
	}
	k.current, k.previous, k.rotatedAt, k.readAt = current, previous, rotatedAt, now
	return nil
}

func (k *signingKeys) read(ctx context.Context, stage string) (key []byte, created time.Time, err error) {
	version, err := k.client().GetSecretValue(ctx, &secretsmanager.GetSecretValueInput{SecretId: &k.secretID, VersionStage: &stage})
	if err != nil {
		return nil, created, err
	}
	return []byte(aws.ToString(version.SecretString)), aws.ToTime(version.CreatedDate), nil
}
