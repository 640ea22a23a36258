//go:build unix

// Command bench measures a built redlab side by side with real Redis and prints
// the ratios as Markdown tables. docs/speed.md explains each.
//
//	go run ./scripts/bench [-only REGEXP] [-runs N] [-lines N] ./redlab
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// bench is one run's settings and scratch folder.
type bench struct {
	redlab string
	dir    string
	only   *regexp.Regexp
	runs   int
	lines  int

	section string
	columns []string // printed before the section's first row
}

func main() {
	log.SetFlags(0)
	only := flag.String("only", "", "measure only the rows whose section/name matches")
	runs := flag.Int("runs", 3, "how often to measure each side; the median counts")
	lines := flag.Int("lines", 1_000_000, "the size of the large inputs")
	flag.Parse()
	b := &bench{
		redlab: must(filepath.Abs(flag.Arg(0))),
		dir:    must(os.MkdirTemp("", "redlab-bench")),
		only:   must(regexp.Compile(*only)),
		runs:   *runs,
		lines:  *lines,
	}
	if err := b.measureAll(); err != nil {
		log.Fatal(err)
	}
}

// measureAll turns a failed step's panic into an error, so that servers are
// stopped and files removed on the way out.
func (b *bench) measureAll() (err error) {
	defer func() {
		if failure := recover(); failure != nil {
			err = fmt.Errorf("%s: %v", b.section, failure)
		}
		check(os.RemoveAll(b.dir))
	}()
	for _, section := range sections {
		section(b)
	}
	return nil
}

var sections = []func(*bench){
	(*bench).start,
	(*bench).replay,
	(*bench).lineByLine,
	(*bench).heavy,
	(*bench).port,
	(*bench).connections,
	(*bench).features,
	(*bench).complexity,
	(*bench).teaching,
	(*bench).terminal,
}

// table starts a section.
func (b *bench) table(section string, columns ...string) { b.section, b.columns = section, columns }

// wants reports whether a row of the current section is to be measured.
func (b *bench) wants(row string) bool { return b.only.MatchString(b.section + "/" + row) }

func (b *bench) row(cells ...string) {
	if b.columns != nil {
		fmt.Printf("\n| %s | %s |\n|%s\n", b.section, strings.Join(b.columns, " | "), strings.Repeat(" --- |", len(b.columns)+1))
		b.columns = nil
	}
	fmt.Printf("| %s |\n", strings.Join(cells, " | "))
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
