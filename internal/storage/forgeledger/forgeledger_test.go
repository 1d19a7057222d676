package forgeledger_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/followup/pullrequest"
	"quorate/internal/storage/forgeledger"
	"quorate/internal/storage/table"
	"quorate/test/testenv"
)

func TestALockHasOneHolderUntilItRunsOut(t *testing.T) {
	testenv.EachStore(t, func(t *testing.T, s testenv.Store) {
		ledger, now := forgeledger.Ledger{Table: s.Table, Forge: "git"}, time.Now()
		lock := func(repository string, after time.Duration) func() {
			unlock, err := ledger.Lock(t.Context(), repository, now.Add(after), time.Minute)
			require.NoError(t, err)
			return unlock
		}
		crashed := lock("acme/shop", 0)
		assert.Nil(t, lock("Acme/Shop", time.Second))
		assert.NotNil(t, lock("acme/other", time.Second))
		successor := lock("acme/shop", time.Minute)
		crashed()
		assert.Nil(t, lock("acme/shop", time.Minute))
		successor()
		assert.NotNil(t, lock("acme/shop", time.Minute))
	})
}

func TestRecordsComeAndGoAndAnAccountStays(t *testing.T) {
	testenv.EachStore(t, func(t *testing.T, s testenv.Store) {
		ledger, ctx := forgeledger.Ledger{Table: s.Table, Forge: "git"}, t.Context()
		for _, number := range []int{1, 10} {
			require.NoError(t, ledger.Keep(ctx, "Acme/Shop", pullrequest.Record{Number: number, Commit: "A"}))
		}
		require.NoError(t, ledger.Forget(ctx, "acme/shop", 1))
		records, err := ledger.Records(ctx, "acme/shop")
		require.NoError(t, err)
		assert.Equal(t, []pullrequest.Record{{Number: 10, Commit: "A"}}, records)

		require.NoError(t, ledger.KeepAccount(ctx, "ada", 7))
		require.ErrorIs(t, ledger.KeepAccount(ctx, "ada", 8), table.ErrConflict)
		accounts, err := ledger.Accounts(ctx)
		require.NoError(t, err)
		assert.Equal(t, map[string]int64{"ada": 7}, accounts)
	})
}
