package sqlite

import (
	"errors"
	"fmt"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"quorate/internal/storage/table"
)

func unavailable(cause error) error {
	return fmt.Errorf("%w: %w", table.ErrUnavailable, cause)
}

// commitFailure classifies an error from COMMIT itself. With a full disk the commit record never
// reached the log. After any other error, a failed sync for one, recovery may yet find it there.
func commitFailure(cause error) error {
	if isFull(cause) {
		return unavailable(cause)
	}
	return fmt.Errorf("%w: %w", table.ErrInDoubt, cause)
}

func isFull(err error) bool { return hasCode(err, sqlite3.SQLITE_FULL) }
func isBusy(err error) bool { return hasCode(err, sqlite3.SQLITE_BUSY) }

func hasCode(err error, primary int) bool {
	const primaryCodeMask = 0xff
	failure, ok := errors.AsType[*sqlite.Error](err)
	return ok && failure.Code()&primaryCodeMask == primary
}
