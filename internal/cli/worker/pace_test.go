package worker

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPausesDoubleUpToALimitAndEndWithASuccess(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var p pace
		waited := func() float64 {
			start := time.Now()
			require.NoError(t, p.wait(t.Context()))
			return time.Since(start).Seconds()
		}
		for _, want := range []float64{0, 1, 2, 4, 8, 16, 32, 64, 128, 256, 300, 300} {
			assert.Equal(t, want, waited())
			p.failed()
		}
		assert.Equal(t, []float64{300, 300}, []float64{waited(), waited()}, "room for two runs is not filled at once")

		time.AfterFunc(1500*time.Millisecond, p.succeeded)
		assert.Equal(t, []float64{2, 0}, []float64{waited(), waited()})
	})
}
