package dynamo

import (
	"math/rand/v2"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
)

const firstPause = 50 * time.Millisecond

// briefPauses shortens the SDK's waits between attempts at a read. After throttles its
// own add up to many seconds, and a caller is better told at once to come back.
func briefPauses(options *dynamodb.Options) { options.Retryer = briefRetryer{options.Retryer} }

type briefRetryer struct{ aws.Retryer }

func (briefRetryer) RetryDelay(attempt int, _ error) (time.Duration, error) {
	return rand.N(firstPause << min(attempt, 4)), nil
}
