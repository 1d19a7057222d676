package dynamo

import (
	"errors"
	"fmt"
	"net"
	"net/http"

	"github.com/aws/aws-sdk-go-v2/aws"
	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
	"github.com/aws/smithy-go"

	"quorate/internal/storage/table"
)

// kinds holds the error codes and cancellation reasons that say more than their HTTP status.
var kinds = map[string]error{
	"ConditionalCheckFailed":          table.ErrConflict,
	"ConditionalCheckFailedException": table.ErrConflict,
	"TransactionConflict":             table.ErrConflict,
	"TransactionConflictException":    table.ErrConflict,
	"TransactionInProgressException":  table.ErrInDoubt,
	"ValidationError":                 table.ErrInvalid,
	"ValidationException":             table.ErrInvalid,
}

func writeFailure(err error) error { return fmt.Errorf("%w: %w", classify(err), plainly(err)) }

func readFailure(err error) error {
	if errors.Is(err, table.ErrInvalid) {
		return err
	}
	if errors.Is(classify(err), table.ErrInvalid) {
		return fmt.Errorf("%w: %w", table.ErrInvalid, err)
	}
	return fmt.Errorf("%w: %w", table.ErrUnavailable, plainly(err))
}

// plainly names the one failure that a mistyped name or region causes.
func plainly(err error) error {
	if _, missing := errors.AsType[*types.ResourceNotFoundException](err); missing {
		return fmt.Errorf("there is no table of that name in this account and region: %w", err)
	}
	return err
}

// classify says what became of a failed write. It is in doubt unless there is proof that it was not applied.
func classify(err error) error {
	for _, code := range codes(err) {
		if kind, known := kinds[code]; known {
			return kind
		}
	}
	if refused(err) || neverConnected(err) {
		return table.ErrUnavailable
	}
	return table.ErrInDoubt
}

func codes(err error) []string {
	if cancelled, ok := errors.AsType[*types.TransactionCanceledException](err); ok {
		reasons := make([]string, len(cancelled.CancellationReasons))
		for i, reason := range cancelled.CancellationReasons {
			reasons[i] = aws.ToString(reason.Code)
		}
		return reasons
	}
	if failure, ok := errors.AsType[smithy.APIError](err); ok {
		return []string{failure.ErrorCode()}
	}
	return nil
}

// refused covers every kind of throttle, a missing table and bad credentials: DynamoDB answers all with a 4xx.
func refused(err error) bool {
	answer, ok := errors.AsType[*awshttp.ResponseError](err)
	return ok && answer.HTTPStatusCode()/100 == 4 && answer.HTTPStatusCode() != http.StatusRequestTimeout
}

func neverConnected(err error) bool {
	failure, ok := errors.AsType[*net.OpError](err)
	return ok && failure.Op == "dial"
}
