// Package function is what the Lambda functions share: their settings, their AWS clients,
// and the passage from an invocation to a handler that knows nothing of Lambda.
package function

import (
	"context"
	"log"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/aws/aws-lambda-go/lambda"
	"github.com/aws/aws-lambda-go/lambdacontext"
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/ratelimit"
	"github.com/aws/aws-sdk-go-v2/aws/retry"
	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"

	"quorate/internal/assembly"
	"quorate/internal/followup"
	"quorate/internal/storage/dynamo"
	"quorate/internal/storage/table"
	"quorate/internal/telemetry"
	"quorate/internal/transport/web"
)

// The SDK's own retries would outlast a request, so an unreachable table would time out where it should give 503.
const (
	callAttempts = 2
	callPause    = 50 * time.Millisecond
	dialTime     = time.Second
	callTime     = 4 * time.Second
)

// reportingTime is kept back from Lambda's deadline, so that a handler that runs out of time can still say so.
const reportingTime = 2 * time.Second

// Function is one function's share of the system. Making it calls no AWS service.
type Function struct {
	web.Service
	Followup *followup.Service
	Parts    assembly.Parts
	Table    table.Table
	AWS      aws.Config
}

// ForRequests wires a function that has callers, and so has tokens to check.
func ForRequests() Function {
	f := ForBackground()
	f.Directory.Secrets = newSigningKeys(f.AWS, Setting("QUORATE_SIGNING_SECRET"), f.Recorder.Log).load
	return f
}

// ForBackground wires a function that acts on Quorate's own behalf.
func ForBackground() Function {
	cloud := awsConfig()
	recorder := telemetry.NewWithMetrics(os.Stdout, Setting("QUORATE_STACK"))
	items := dynamo.New(dynamodb.NewFromConfig(cloud), Setting("QUORATE_TABLE"))
	parts := assembly.Assemble(items, nil, recorder, nil)
	// A function is billed for the time that it waits, and does not hear of other functions' commits.
	parts.NeverWait(items)
	service := web.Service{Engine: parts.Engine, Directory: parts.Directory, Recorder: recorder, Waiters: parts.Waiters, PublicURL: publicURL}
	return Function{service, parts.Followup, parts, items, cloud}
}

// Setting returns an environment variable without which the function cannot start.
func Setting(name string) string {
	value := os.Getenv(name)
	if value == "" {
		log.Fatalf("%s is not set; deploy this function from template.yaml, which sets it", name)
	}
	return value
}

func awsConfig() aws.Config {
	client := awshttp.NewBuildableClient().WithTimeout(callTime).WithDialerOptions(func(d *net.Dialer) { d.Timeout = dialTime })
	cloud, err := config.LoadDefaultConfig(context.Background(), config.WithHTTPClient(client), config.WithRetryer(func() aws.Retryer {
		return retry.NewStandard(func(o *retry.StandardOptions) {
			o.MaxAttempts, o.MaxBackoff, o.RateLimiter = callAttempts, callPause, ratelimit.None
		})
	}))
	if err != nil {
		log.Fatalf("read the AWS settings: %v", err)
	}
	return cloud
}

// SavingKeyUses stores the use of a key after a request, when one is due: a frozen process has no other time to.
func (f Function) SavingKeyUses(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		next.ServeHTTP(w, r)
		ctx, cancel := context.WithTimeout(r.Context(), time.Second)
		defer cancel()
		f.Recorder.KeyUsesSaved(ctx, f.Directory.SaveKeyUses(ctx))
	})
}

// Start gives each invocation to handle, and never returns.
func Start[In, Out any](f Function, handle func(context.Context, In) (Out, error)) {
	lambda.Start(invocation(f.Recorder, handle))
}

func invocation[In, Out any](recorder *telemetry.Recorder, handle func(context.Context, In) (Out, error)) func(context.Context, In) (Out, error) {
	return func(ctx context.Context, event In) (Out, error) {
		// Lambda freezes the process as soon as the handler returns.
		defer recorder.Flush()
		if invoked, ok := lambdacontext.FromContext(ctx); ok {
			ctx = telemetry.WithRequestID(ctx, invoked.AwsRequestID)
		}
		deadline, _ := ctx.Deadline()
		ctx, cancel := context.WithDeadline(ctx, deadline.Add(-reportingTime))
		defer cancel()
		return handle(ctx, event)
	}
}
