// Command bench measures Quorate through each interface, beside a floor, and prints Markdown tables.
// Everything runs on this machine, over loopback, for a bounded time.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"time"
)

var (
	only      = flag.String("only", "", "run just the sections whose names match this `pattern`")
	against   = flag.String("against", "", "another quorate `binary`, to measure beside this one in the sections floor and cycles")
	manyTasks = flag.Int("tasks", 100_000, "the `number` of tasks in the large store")
	loadTime  = flag.Duration("load", 10*time.Minute, "how long the memory section keeps up its load")
	floorIn   = flag.String("floor", "", "serve the floor from this `folder` (used by the benchmark itself)")
)

var sections = []struct {
	name string
	run  func(*lab)
}{
	{"floor", compareWithFloor},
	{"gates", compareGates},
	{"handover", timeHandOvers},
	{"webhook", timeWebhooks},
	{"forge", timeForge},
	{"cycles", compareCycles},
	{"overload", timeOverload},
	{"scale", compareScales},
	{"search", timeSearches},
	{"audit", compareAudits},
	{"backup", timeBackup},
	{"commands", timeCommands},
	{"streams", timeStreams},
	{"routes", timeRoutes},
	{"contention", timeContention},
	{"cost", countCost},
	{"watching", countBoardCost},
	{"coldstart", timeColdStarts},
	{"memory", watchMemory},
}

func main() {
	flag.Parse()
	// Dying at once, as when the output goes to head, would leave the servers running.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGPIPE)
	defer stop()
	if *floorIn != "" {
		serveFloor(ctx, *floorIn)
		return
	}

	l := newLab(ctx)
	defer l.close()
	fmt.Printf("%s, %s/%s, %d cores\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	wanted := regexp.MustCompile(*only)
	for _, section := range sections {
		if wanted.MatchString(section.name) {
			fmt.Printf("\n## %s\n", section.name)
			section.run(l)
		}
	}
	if len(l.unmeasured) > 0 {
		panic("no benchmark for " + strings.Join(l.unmeasured, ", "))
	}
}

// must stops the benchmark at any failure, since a figure that includes failures means nothing.
func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func printHeader(columns ...string) {
	fmt.Printf("\n| %s |\n|%s\n", strings.Join(columns, " | "), strings.Repeat("---|", len(columns)))
}

func printRow(cells ...string) { fmt.Printf("| %s |\n", strings.Join(cells, " | ")) }

func ms(d time.Duration) string {
	if d >= 100*time.Millisecond {
		return fmt.Sprintf("%d ms", d.Milliseconds())
	}
	return fmt.Sprintf("%.3g ms", float64(d)/float64(time.Millisecond))
}

func ratio[N time.Duration | float64](a, b N) string {
	return fmt.Sprintf("%.2fx", float64(a)/float64(b))
}
