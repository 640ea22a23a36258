//go:build unix

package main

import (
	"bytes"
	"encoding/csv"
	"net"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"redlab/commands/oracle"
)

const (
	releaseLock = "if redis.call('GET', KEYS[1]) == ARGV[1] then return redis.call('DEL', KEYS[1]) end return 0"
	rateLimit   = "local n = redis.call('INCR', KEYS[1]) if n == 1 then redis.call('EXPIRE', KEYS[1], ARGV[1]) end return n <= 10"
)

// port runs redis-benchmark's default tests and two typical scripts on each side.
func (b *bench) port() {
	b.table("port", "redlab", "Redis", "speed", "redlab -P 16", "Redis -P 16", "speed")
	type test struct {
		name string
		args []string
	}
	var tests []test
	for name := range strings.FieldsSeq("PING_INLINE PING_MBULK SET GET INCR LPUSH RPUSH LPOP RPOP SADD HSET SPOP ZADD ZPOPMIN " +
		"LRANGE_100 LRANGE_300 LRANGE_500 LRANGE_600 MSET XADD") {
		tests = append(tests, test{name, []string{"-t", name}})
	}
	tests = append(tests,
		test{"lock release script", []string{"-r", "1000", "EVAL", releaseLock, "1", "lock:__rand_int__", "token"}},
		test{"rate limiter script", []string{"-r", "1000", "EVAL", rateLimit, "1", "rate:__rand_int__", "60"}})

	server := must(oracle.Start())
	defer server.Stop()
	port, stop := b.serve()
	defer stop()
	for _, test := range tests {
		if !b.wants(test.name) {
			continue
		}
		cells := []string{test.name}
		for _, pipeline := range []int{1, 16} {
			requests := b.lines / 50 * pipeline
			if strings.HasPrefix(test.name, "LRANGE") {
				requests = b.lines / 200
			}
			args := append([]string{"-n", strconv.Itoa(requests), "-P", strconv.Itoa(pipeline)}, test.args...)
			cells = append(cells, b.rates(
				func() float64 { return redisBenchmark(port, args) },
				func() float64 { return redisBenchmark(server.Port, args) })...)
		}
		b.row(cells...)
	}
}

// redisBenchmark returns the requests a second of the last test.
func redisBenchmark(port string, args []string) float64 {
	output := must(exec.Command(must(oracle.Program("redis-benchmark")), append([]string{"-p", port, "--csv"}, args...)...).Output())
	rows := must(csv.NewReader(bytes.NewReader(output)).ReadAll())
	return must(strconv.ParseFloat(rows[len(rows)-1][1], 64))
}

// serve starts `redlab serve` on a port of its own.
func (b *bench) serve() (port string, stop func()) {
	port = must(oracle.FreePort())
	cmd := exec.Command(b.redlab, "serve", "--listen", "127.0.0.1:"+port)
	check(cmd.Start())
	stop = func() {
		check(cmd.Process.Kill())
		_ = cmd.Wait() // it was killed
	}
	for start := time.Now(); time.Since(start) < 10*time.Second; time.Sleep(time.Millisecond) {
		if conn, err := net.Dial("tcp", "127.0.0.1:"+port); err == nil {
			check(conn.Close())
			return port, stop
		}
	}
	stop()
	panic("redlab serve did not start")
}
