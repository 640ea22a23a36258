package server_test

import (
	"runtime"
	"strings"
	"testing"

	"redlab/commands/oracle"
)

func TestServerSleepsAgainAfterRequests(t *testing.T) {
	if runtime.NumCPU() == 1 {
		t.Skip("the server never spins on a lone core")
	}
	threads := runtime.GOMAXPROCS(1)
	t.Cleanup(func() { runtime.GOMAXPROCS(threads) })
	conn := oracle.MustDial(t, start(t))
	for range 1000 {
		send(t, conn, "PING\r\n")
		expect(t, conn, "+PONG")
	}
	eventually(t, "stayAwake waits for a request", func() bool {
		for stack := range strings.SplitSeq(allStacks(), "\n\n") {
			if strings.Contains(stack, "server.stayAwake(") {
				return strings.Contains(stack, "[chan receive")
			}
		}
		t.Fatal("stayAwake has ended")
		return false
	})
}
