package main

import (
	"fmt"
	"os"
	"time"
)

// kandev holds figures reported for Kandev on a similar machine, with no sync at commit. They are not measured here.
type kandev struct {
	median    time.Duration
	perSecond float64
}

func compareWithFloor(l *lab) {
	folder := l.folder()
	quorate, bare := l.small(), l.start(folder, must(os.Executable()), "-floor", folder).furnish()
	defer bare.stop()
	few, wide := shape{3, 10}, shape{100, 99}

	printHeader("Operation", "Median, 1 client", "Floor", "Ratio", "A second, 32 clients", "Floor", "Against Kandev: 1 client", "32 clients")
	for _, c := range []struct {
		name   string
		size   shape
		build  func(subject) request
		kandev kandev
	}{
		{"REST verdict", few, verdict, kandev{1800 * time.Microsecond, 668}},
		{"REST verdict", wide, verdict, kandev{}},
		{"MCP verdict", few, toolVerdict, kandev{}},
		{"MCP verdict", wide, toolVerdict, kandev{}},
		{"Snapshot", few, snapshot, kandev{770 * time.Microsecond, 2162}},
		{"Snapshot", shape{50, 500}, snapshot, kandev{9200 * time.Microsecond, 205}},
		{"Snapshot", wide, snapshot, kandev{}},
	} {
		bareScene := make(scene, crowd)
		repeat(crowd, func(i int) {
			bareScene[i] = bare.subject(unanimous, c.size)
			bareScene[i].voter.URL += floorPrefix
		})
		for _, s := range bareScene {
			c.build(s).send() // One at a time, so that each script holds one request's traffic.
		}
		both := []operation{quorate.scene(unanimous, c.size, crowd).each(c.build), bareScene.each(c.build)}
		alone, together := measure(1, 2000, both...), measure(crowd, 5000, both...)
		printRow(append([]string{
			c.name + ": " + c.size.String(), ms(alone[0].median()), ms(alone[1].median()), ratio(alone[0].median(), alone[1].median()),
			rate(together[0]), rate(together[1]),
		}, c.kandev.beside(alone[0], together[0])...)...)
	}

	if *against != "" {
		compareWithOther(quorate, l.serveOther().furnish().fill(fewTasks))
	}

	printHeader("Verdict that moves", "Median, 1 client", "One that does not", "Ratio", "A second, 32 clients", "Against Kandev: 1 client", "32 clients")
	for _, size := range []shape{few, wide} {
		theirs := map[shape]kandev{few: {9300 * time.Microsecond, 158}}[size]
		moving, staying := quorate.scene(pingPong, shape{seats: size.seats}, crowd).each(verdict), quorate.scene(unanimous, size, crowd).each(verdict)
		alone := measureBetween(quorate.settle, 1, 1000, staying, moving)
		together := measure(crowd, 2000, moving)
		quorate.settle()
		printRow(append([]string{
			fmt.Sprintf("%d seats", size.seats), ms(alone[1].median()), ms(alone[0].median()), ratio(alone[1].median(), alone[0].median()), rate(together[0]),
		}, theirs.beside(alone[1], together[0])...)...)
	}
}

// compareWithOther shows what the floor cannot, since the floor repeats whatever Quorate reads, writes and answers.
func compareWithOther(quorate, other *site) {
	defer other.stop()
	printHeader("Operation", "Median, 1 client", "The other binary", "Ratio", "A second, 32 clients", "The other binary")
	for _, c := range []struct {
		name  string
		build func(subject) request
	}{{"REST verdict", verdict}, {"Snapshot", snapshot}} {
		for _, size := range []shape{{3, 10}, {100, 99}} {
			both := []operation{quorate.scene(unanimous, size, crowd).each(c.build), other.scene(unanimous, size, crowd).each(c.build)}
			alone, together := measure(1, 2000, both...), measure(crowd, 5000, both...)
			printRow(c.name+": "+size.String(), ms(alone[0].median()), ms(alone[1].median()), ratio(alone[0].median(), alone[1].median()), rate(together[0]), rate(together[1]))
		}
	}
}

func (k kandev) beside(alone, together timing) []string {
	if k == (kandev{}) {
		return []string{"", ""}
	}
	return []string{ratio(k.median, alone.median()), ratio(together.perSecond(), k.perSecond)}
}

func rate(t timing) string { return fmt.Sprintf("%.0f", t.perSecond()) }
