package dynamoproxy

import (
	"hash/crc32"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
)

// Fault answers a call in moto's place. It calls forward if the call is to take effect.
type Fault func(call Call, forward func() Answer) Answer

// Answer is a response. The zero Answer breaks the connection.
type Answer struct {
	Status int
	Body   []byte
}

func (a Answer) write(w http.ResponseWriter) {
	if a.Status == 0 {
		panic(http.ErrAbortHandler)
	}
	w.Header().Set("Content-Type", "application/x-amz-json-1.0")
	w.Header().Set("X-Amz-Crc32", strconv.FormatUint(uint64(crc32.ChecksumIEEE(a.Body)), 10))
	w.WriteHeader(a.Status)
	_, _ = w.Write(a.Body) // The caller may have gone.
}

// OnWrites returns a hook that gives the next count writes a fault.
func OnWrites(count int, fault Fault) Hook {
	var seen atomic.Int64
	return func(call Call) Fault {
		if call.IsWrite() && seen.Add(1) <= int64(count) {
			return fault
		}
		return nil
	}
}

// Conflict refuses a write because another transaction holds its item.
func Conflict(call Call, forward func() Answer) Answer {
	const message = "Transaction is ongoing for the item"
	if call.isTransaction() {
		return Cancel("TransactionConflict", message)(call, forward)
	}
	return failure(http.StatusBadRequest, "TransactionConflictException", map[string]any{"message": message})
}

// Throttle refuses a call because the table is over its throughput.
func Throttle(call Call, forward func() Answer) Answer {
	const message = "Throughput exceeds the current capacity of your table or index."
	if call.isTransaction() {
		return Cancel("ThrottlingError", message)(call, forward)
	}
	return failure(http.StatusBadRequest, "ThrottlingException", map[string]any{"message": message})
}

// InternalError answers 500 to a call that had no effect.
func InternalError(Call, func() Answer) Answer {
	return failure(http.StatusInternalServerError, "InternalServerError", map[string]any{"message": "Internal server error"})
}

// InternalErrorAfterwards lets the call take effect, and answers 500.
func InternalErrorAfterwards(call Call, forward func() Answer) Answer {
	forward()
	return InternalError(call, forward)
}

// LoseAnswer lets the call take effect, and breaks the connection.
func LoseAnswer(_ Call, forward func() Answer) Answer {
	forward()
	return Answer{}
}

// LoseRequest breaks the connection of a call that had no effect.
func LoseRequest(Call, func() Answer) Answer { return Answer{} }

// Refuse answers with the named exception.
func Refuse(status int, exception string) Fault {
	return func(Call, func() Answer) Answer {
		return failure(status, exception, map[string]any{"message": exception})
	}
}

// Cancel cancels a transaction, and gives the reason for its first item.
func Cancel(reason, message string) Fault {
	return func(call Call, _ func() Answer) Answer {
		codes, reasons := []string{reason}, []map[string]string{{"Code": reason, "Message": message}}
		for range len(call.items()) - 1 {
			codes, reasons = append(codes, "None"), append(reasons, map[string]string{"Code": "None"})
		}
		return failure(http.StatusBadRequest, "TransactionCanceledException", map[string]any{
			"CancellationReasons": reasons,
			"Message":             "Transaction cancelled, please refer cancellation reasons for specific reasons [" + strings.Join(codes, ", ") + "]",
		})
	}
}

// Succeed answers 200 with the JSON of body.
func Succeed(body any) Fault {
	return func(Call, func() Answer) Answer { return answer(http.StatusOK, body) }
}

func failure(status int, exception string, fields map[string]any) Answer {
	fields["__type"] = "com.amazonaws.dynamodb.v20120810#" + exception
	return answer(status, fields)
}

func answer(status int, body any) Answer {
	return Answer{Status: status, Body: mustEncode(body)}
}
