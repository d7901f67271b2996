package cli

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// leastHeap is what pips may hold whatever --memory says.
const leastHeap = 64 << 20

// collectWithin keeps garbage from doubling a limit, which counts live data.
func collectWithin(limit int64) { debug.SetMemoryLimit(max(limit, leastHeap)) }

// afterHeap calls f if the live data passes limit, until stop is called.
func afterHeap(limit int64, f func()) (stop func()) {
	stopped := make(chan struct{}, 1)
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	past := func() bool {
		metrics.Read(live)
		return live[0].Value.Uint64() > uint64(limit)
	}
	go func() {
		for ticks := time.Tick(10 * time.Millisecond); ; {
			select {
			case <-stopped:
				return
			case <-ticks:
			}
			if !past() {
				continue
			}
			runtime.GC() // the figure dates from the last collection
			if past() && len(stopped) == 0 {
				f()
				return
			}
		}
	}()
	return func() {
		select {
		case stopped <- struct{}{}:
		default:
		}
	}
}
