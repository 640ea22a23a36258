//go:build unix

package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"redlab/commands/oracle"
)

// compare prints one row of two costs, and how many times faster the first is.
func (b *bench) compare(name, against string, ours, other func() cost) {
	costs := sideBySide(b.runs, ours, other)
	b.row(name, duration(costs[0].time), against, duration(costs[1].time), ratio(costs[1].time, costs[0].time))
}

func (b *bench) features() {
	b.table("feature", "redlab", "against", "its time", "speed")
	for _, f := range []struct {
		name    string
		measure func(name string)
	}{
		{"check 500 pages", b.checkPages},
		{"run a million lines", b.runScript},
		{"save a million keys", b.saveData},
		{"load a million keys", b.loadData},
		{"a million writes into a tenth of the space", b.evict},
		{"a Lua loop that calls no command", b.luaLoop},
	} {
		if b.wants(f.name) {
			f.measure(f.name)
		}
	}
}

func (b *bench) checkPages(name string) {
	const pages, linesPerPage = 500, 24
	folder := filepath.Join(b.dir, "pages")
	check(os.Mkdir(folder, 0o700))
	var scripts []string
	for page := range pages {
		var commands strings.Builder
		for i := range linesPerPage {
			mix(&commands, page*linesPerPage+i)
			commands.WriteByte('\n')
		}
		scripts = append(scripts, b.script(fmt.Sprint("page", page), 1, func(w io.Writer, _ int) { fmt.Fprint(w, &commands) }))
		text := []byte("# A page\n\n")
		for line := range strings.Lines(commands.String()) {
			text = fmt.Appendf(text, "Some words about the next step.\n\n```\nredis> %s```\n\n", line)
		}
		check(os.WriteFile(filepath.Join(folder, fmt.Sprint(page, ".md")), text, 0o600))
	}
	run("", b.redlab, "check", "--update", folder)
	b.compare(name, "a server and redis-cli for each", func() cost { return run("", b.redlab, "check", folder) }, func() cost {
		start := time.Now()
		for _, script := range scripts {
			withRedis(func(server *oracle.Server) cost { return redisCLI(script, server.Port, "--no-raw") })
		}
		return cost{time: time.Since(start)}
	})
}

func (b *bench) runScript(name string) {
	script := b.script("mix.redis", b.lines, mix)
	b.compare(name, "piping them to redlab",
		func() cost { return run("", b.redlab, "run", script) },
		func() cost { return run(script, b.redlab, "--no-raw") })
}

const againstPipe = "redis-cli --pipe"

func pipeToRedis(script string, settings ...string) func() cost {
	return func() cost {
		return withRedis(func(server *oracle.Server) cost { return redisCLI(script, server.Port, "--pipe") }, settings...)
	}
}

func (b *bench) saveData(name string) {
	script := b.elements("SET key:%[1]d value:%[1]d", b.lines)
	c := b.piped("--load", script)
	defer c.end()
	b.compare(name, againstPipe, func() cost {
		file := filepath.Join(b.dir, "saved.redis")
		defer func() { check(os.Remove(file)) }()
		return c.say(":save " + file + "\n")
	}, pipeToRedis(script))
}

func (b *bench) loadData(name string) {
	script, file := b.elements("SET key:%[1]d value:%[1]d", b.lines), filepath.Join(b.dir, "data.redis")
	run(script, b.redlab, "--data", file)
	b.compare(name, againstPipe, func() cost { return run("", b.redlab, "--data", file, "DBSIZE") }, pipeToRedis(script))
}

func (b *bench) evict(name string) {
	const bytesPerKey, emptyServer = 70, 1 << 20
	script := b.script("evict.redis", b.lines, func(w io.Writer, i int) {
		if i == 0 {
			fmt.Fprintln(w, "CONFIG SET maxmemory-policy allkeys-lru maxmemory", emptyServer+b.lines*bytesPerKey/10)
		}
		fmt.Fprintf(w, "SET key:%[1]d value:%[1]d", i)
	})
	b.compare(name, againstPipe, func() cost { return run(script, b.redlab, "-e", "--no-raw") }, pipeToRedis(script))
}

func (b *bench) luaLoop(name string) {
	script := b.script("loop.redis", 1, func(w io.Writer, _ int) {
		fmt.Fprintf(w, `EVAL "local sum = 0 for i = 1, %d do sum = sum + i %% 7 end return sum" 0`, 5*b.lines)
	})
	b.compare(name, againstPipe, func() cost { return run(script, b.redlab, "-e") }, pipeToRedis(script))
}
