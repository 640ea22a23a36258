package server_test

import (
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"redlab/commands"
	"redlab/commands/oracle"
	"redlab/commands/resp"
	"redlab/commands/server"
	"redlab/engine"
)

// patience is only ever used up by a failing test.
const patience = time.Minute

// start serves a new instance on a port of the test's own. At the end it checks
// that the server has left no goroutine behind.
func start(t *testing.T) (addr string) { return serve(t, commands.New(commands.Options{})) }

func serve(t *testing.T, instance *commands.Instance) (addr string) {
	srv, err := server.Listen(instance, "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		srv.Close()
		eventually(t, "the server's goroutines end", func() bool { return serverGoroutines() == 0 })
	})
	return srv.Addr().String()
}

func serverGoroutines() int { return strings.Count(allStacks(), "created by sync.(*WaitGroup).Go") }

func allStacks() string {
	stacks := make([]byte, 16<<20)
	return string(stacks[:runtime.Stack(stacks, true)])
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for begun := time.Now(); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Since(begun) > patience {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func do(t *testing.T, conn *oracle.Conn, words ...string) resp.Value {
	t.Helper()
	reply, err := conn.Do(words...)
	if err != nil {
		t.Error(words[0], err)
	}
	return reply
}

func awaitInfo(t *testing.T, conn *oracle.Conn, line string) {
	t.Helper()
	eventually(t, line, func() bool { return strings.Contains(do(t, conn, "INFO").Text, "\n"+line+"\r") })
}

func send(t *testing.T, conn net.Conn, text string) {
	t.Helper()
	if _, err := io.WriteString(conn, text); err != nil {
		t.Fatal(err)
	}
}

func expect(t *testing.T, conn *oracle.Conn, replies ...string) {
	t.Helper()
	for _, want := range replies {
		if got, err := conn.Receive(patience); err != nil || got.String() != want {
			t.Fatalf("got %.200v (%v), want %.200s", got, err, want)
		}
	}
}

// lastWords sends text on a new connection and returns all that comes before the server closes it.
func lastWords(t *testing.T, addr, text string) string {
	conn := oracle.MustDial(t, addr)
	send(t, conn, text)
	_ = conn.SetReadDeadline(time.Now().Add(patience))
	output, err := io.ReadAll(conn)
	if errors.Is(err, os.ErrDeadlineExceeded) {
		t.Errorf("%.40q left the connection open", text)
	}
	return string(output)
}

// finalRequests each end their connection, with these replies from real Redis.
var finalRequests = []struct{ request, replies string }{
	{"PING\r\n\r\n*0\r\nECHO 'a b'\nQUIT\r\nSET k v\r\n", "+PONG\r\n$3\r\na b\r\n+OK\r\n"},
	{"PING\r\n*x\r\n", "+PONG\r\n-ERR Protocol error: invalid multibulk length\r\n"},
	{"*2147483648\r\n", "-ERR Protocol error: invalid multibulk length\r\n"},
	{"*1\r\n$536870913\r\n", "-ERR Protocol error: invalid bulk length\r\n"},
	{"*1\r\n$+4\r\n", "-ERR Protocol error: invalid bulk length\r\n"},
	{"*1\r\nPING\r\n", "-ERR Protocol error: expected '$', got 'P'\r\n"},
	{"SET k \"v\r\n", "-ERR Protocol error: unbalanced quotes in request\r\n"},
	{strings.Repeat("a", 65537), "-ERR Protocol error: too big inline request\r\n"},
	{"*" + strings.Repeat("1", 65536), "-ERR Protocol error: too big mbulk count string\r\n"},
	{"POST / HTTP/1.1\r\nHost: localhost\r\n\r\nSET k v\r\n", ""},
	{"GET / HTTP/1.1\r\nHost: localhost\r\n\r\nSET k v\r\n", ""},
}

func checkFinalRequests(t *testing.T, addr string) {
	bystander := oracle.MustDial(t, addr)
	for _, test := range finalRequests {
		if got := lastWords(t, addr, test.request); got != test.replies {
			t.Errorf("%.40q: got %q, want %q", test.request, got, test.replies)
		}
	}
	send(t, bystander, "DBSIZE\r\nCONFIG SET requirepass secret\r\n")
	expect(t, bystander, ":0", "+OK")
	for request, replies := range map[string]string{
		"*11\r\n":                       "-ERR Protocol error: unauthenticated multibulk length\r\n",
		"*1\r\n$16385\r\n":              "-ERR Protocol error: unauthenticated bulk length\r\n",
		"AUTH secret\r\n*11\r\n$-1\r\n": "+OK\r\n-ERR Protocol error: invalid bulk length\r\n",
	} {
		if got := lastWords(t, addr, request); got != replies {
			t.Errorf("%q: got %q, want %q", request, got, replies)
		}
	}
}

func TestBadRequestsCostOnlyTheirConnection(t *testing.T) { checkFinalRequests(t, start(t)) }

func TestClientThatClosesItsSendingHalfGetsItsReplies(t *testing.T) {
	addr := start(t)
	for range 5 {
		conn := oracle.MustDial(t, addr)
		send(t, conn, "PING\r\n")
		_ = conn.Conn.(*net.TCPConn).CloseWrite()
		expect(t, conn, "+PONG")
		if _, err := conn.Receive(patience); !errors.Is(err, io.EOF) {
			t.Fatalf("got %v, want EOF", err)
		}
	}
}

func TestListenRefusals(t *testing.T) {
	instance := commands.New(commands.Options{})
	for address, want := range map[string]error{
		start(t):    server.ErrAddressInUse,
		"0.0.0.0:0": server.ErrNeedsPassword,
		":0":        server.ErrNeedsPassword,
	} {
		if _, err := server.Listen(instance, address); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", address, err, want)
		}
	}
}

func TestMaxClients(t *testing.T) {
	addr := start(t)
	do(t, oracle.MustDial(t, addr), "CONFIG", "SET", "maxclients", "1")
	expect(t, oracle.MustDial(t, addr), "-ERR max number of clients reached")
}

func TestPipelineLargerThanTheSocketsIsSentBeforeAnyReplyIsRead(t *testing.T) {
	conn, value := oracle.MustDial(t, start(t)), strings.Repeat("x", 1<<20)
	const requests = 32
	for i := range requests {
		if err := conn.Send(oracle.Args("ECHO", value+strconv.Itoa(i))); err != nil {
			t.Fatal(err)
		}
	}
	for i := range requests {
		if reply, err := conn.Receive(patience); err != nil || reply.Text != value+strconv.Itoa(i) {
			t.Fatalf("reply %d has %d bytes (%v)", i, len(reply.Text), err)
		}
	}
}

func TestRequestsBehindABlockedOneRunWhenItEnds(t *testing.T) {
	addr := start(t)
	waiter, pusher := oracle.MustDial(t, addr), oracle.MustDial(t, addr)
	send(t, waiter, "PING\r\nBLPOP none 0.01\r\nBLPOP l 0\r\nLLEN l\r\n")
	expect(t, waiter, "+PONG", "nil[]")
	awaitInfo(t, pusher, "blocked_clients:1")
	do(t, pusher, "RPUSH", "l", "a", "b")
	expect(t, waiter, `["l", "a"]`, ":1")
}

func TestBlockedClientThatLeavesTakesNothing(t *testing.T) {
	addr := start(t)
	waiter, pusher := oracle.MustDial(t, addr), oracle.MustDial(t, addr)
	send(t, waiter, "BLPOP l 0\r\nLPOP l\r\n")
	awaitInfo(t, pusher, "blocked_clients:1")
	_ = waiter.Close()
	awaitInfo(t, pusher, "connected_clients:1")
	send(t, pusher, "RPUSH l item\r\nLLEN l\r\n")
	expect(t, pusher, ":1", ":1")
	eventually(t, "one connection is left", func() bool { return strings.Count(allStacks(), "server.(*connection).write(") == 1 })
}

// The poller tells only once of a request and a departure that come together.
func TestDepartureAlongWithARequestIsNoticed(t *testing.T) {
	for name, leave := range map[string]func(*net.TCPConn){
		"half closed": func(conn *net.TCPConn) { _ = conn.CloseWrite() },
		"closed":      func(conn *net.TCPConn) { _ = conn.Close() },
		"reset":       func(conn *net.TCPConn) { _, _ = conn.SetLinger(0), conn.Close() },
	} {
		for _, requests := range [][2]string{{"PING", "PING"}, {"PING", "BLPOP l 0"}, {"", "BLPOP l 0"}, {"", "CLIENT REPLY OFF"}, {"", "*2"}} {
			t.Run(fmt.Sprint(name, requests), func(t *testing.T) {
				instance := commands.New(commands.Options{})
				addr := serve(t, instance)
				admin, leaver := oracle.MustDial(t, addr), oracle.MustDial(t, addr)
				do(t, leaver, "PING")
				awaitInfo(t, admin, "connected_clients:2")
				instance.Inspect(func(*engine.Store) {
					send(t, leaver, requests[0]+"\r\n")
					eventually(t, "the reader is held up", func() bool { return strings.Contains(allStacks(), "(*Client).Feed(") })
					send(t, leaver, requests[1]+"\r\n")
					leave(leaver.Conn.(*net.TCPConn))
				})
				awaitInfo(t, admin, "connected_clients:1")
			})
		}
	}
}

func TestClientsThatStopReadingAreDropped(t *testing.T) {
	addr := start(t)
	admin, subscriber, greedy := oracle.MustDial(t, addr), oracle.MustDial(t, addr), oracle.MustDial(t, addr)
	value := strings.Repeat("x", 1<<20)
	do(t, admin, "CONFIG", "SET", "client-output-buffer-limit", "pubsub 2mb 0 0 normal 2mb 0 0")
	do(t, subscriber, "SUBSCRIBE", "news")
	eventually(t, "the subscriber is dropped", func() bool { return do(t, admin, "PUBLISH", "news", value).Int() == 0 })
	do(t, admin, "SET", "k", value)
	send(t, greedy, strings.Repeat("GET k\r\n", 1000))
	awaitInfo(t, admin, "client_output_buffer_limit_disconnections:2")
	awaitInfo(t, admin, "connected_clients:1")
}

func TestEndlessInputBehindABlockedCommandIsDropped(t *testing.T) {
	addr := start(t)
	admin, flooder := oracle.MustDial(t, addr), oracle.MustDial(t, addr)
	do(t, admin, "CONFIG", "SET", "client-query-buffer-limit", "1mb")
	_, _ = io.WriteString(flooder, "BLPOP l 0\r\n"+strings.Repeat("PING\r\n", 1<<19)) // may meet the closed connection
	awaitInfo(t, admin, "client_query_buffer_limit_disconnections:1")
}

func TestKilledClientIsDisconnected(t *testing.T) {
	addr := start(t)
	admin, victim := oracle.MustDial(t, addr), oracle.MustDial(t, addr)
	do(t, victim, "PING")
	do(t, admin, "CLIENT", "KILL", victim.LocalAddr().String())
	if _, err := victim.Receive(patience); !errors.Is(err, io.EOF) {
		t.Errorf("got %v, want EOF", err)
	}
}

func TestThousandConnectionsDeliverEachItemOnce(t *testing.T) {
	const pairs, itemsEach = 500, 10
	addr := start(t)
	admin := oracle.MustDial(t, addr)
	popped := make(chan string, pairs*itemsEach)
	var clients sync.WaitGroup
	for range pairs {
		conn := oracle.MustDial(t, addr)
		clients.Go(func() {
			for range itemsEach {
				popped <- do(t, conn, "BLPOP", "jobs", "0").Field("jobs").Text
			}
		})
	}
	awaitInfo(t, admin, "blocked_clients:"+strconv.Itoa(pairs))
	for producer := range pairs {
		conn := oracle.MustDial(t, addr)
		clients.Go(func() {
			for item := range itemsEach {
				do(t, conn, "RPUSH", "jobs", fmt.Sprint(producer, "/", item))
			}
		})
	}
	clients.Wait()
	close(popped)
	distinct := map[string]bool{}
	for item := range popped {
		distinct[item] = true
	}
	if left := do(t, admin, "LLEN", "jobs").Int(); len(distinct) != pairs*itemsEach || distinct[""] || left != 0 {
		t.Errorf("%d different items arrived of %d, and %d are left", len(distinct), pairs*itemsEach, left)
	}
}

func TestLongScriptMakesOthersBusyUntilItIsKilled(t *testing.T) {
	addr := start(t)
	runner, other := oracle.MustDial(t, addr), oracle.MustDial(t, addr)
	do(t, other, "CONFIG", "SET", "lua-time-limit", "10")
	send(t, runner, "EVAL 'while true do end' 0\r\nPING\r\n")
	eventually(t, "BUSY comes", func() bool { return strings.HasPrefix(do(t, other, "PING").Text, "BUSY") })
	do(t, other, "SCRIPT", "KILL")
	if reply, err := runner.Receive(patience); !strings.Contains(reply.Text, "SCRIPT KILL") {
		t.Errorf("got %v (%v)", reply, err)
	}
	expect(t, runner, "+PONG")
}

func TestMessagesKeepTheirOrderAmongReplies(t *testing.T) {
	const messages = 2000
	addr := start(t)
	subscriber, publisher := oracle.MustDial(t, addr), oracle.MustDial(t, addr)
	do(t, subscriber, "HELLO", "3")
	do(t, subscriber, "SUBSCRIBE", "news")
	var publishing sync.WaitGroup
	defer publishing.Wait()
	publishing.Go(func() {
		for i := range messages {
			do(t, publisher, "PUBLISH", "news", strconv.Itoa(i+1))
		}
	})
	send(t, subscriber, "INCR n\r\n")
	for heard, counted := int64(0), int64(0); heard < messages; {
		switch reply, err := subscriber.Receive(patience); {
		case reply.Kind == resp.Push && reply.Elems[2].Int() == heard+1:
			heard++
		case reply.Kind == resp.Integer && reply.Int() == counted+1:
			counted++
			send(t, subscriber, "INCR n\r\n")
		default:
			t.Fatalf("after %d messages and %d replies: %v (%v)", heard, counted, reply, err)
		}
	}
}
