package server

import (
	"errors"
	"net"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"redlab/commands"
)

const (
	// A connection's reads start small, since most requests are, and grow as they fill up.
	firstReadSize, readSize = 1 << 10, 16 << 10
	// keptBuffer bounds what a large request or reply leaves behind.
	keptBuffer = 256 << 10
	// lingerTime is how long a closed client has to read its last replies.
	lingerTime = time.Minute
)

// connection has two goroutines. The reader runs requests and sends what the
// socket takes at once, which is nearly always everything. The writer sends the
// rest, and what arrives unasked. So the reader never waits for the client, which
// may well send a whole pipeline before it reads.
type connection struct {
	socket *socket
	client *commands.Client
	input  []byte // the reader's: what has come and not yet run
	// parked is set while requests wait behind a blocked one.
	parked atomic.Bool
	// requests tells stayAwake of each read.
	requests chan<- struct{}

	sending sync.Mutex
	output  []byte // last taken from the client
	sent    int    // how much of it has gone
}

func newConnection(conn *net.TCPConn, instance *commands.Instance, requests chan<- struct{}) *connection {
	c := &connection{socket: newSocket(conn), input: make([]byte, 0, firstReadSize), requests: requests}
	peer := conn.RemoteAddr().(*net.TCPAddr)
	c.client = instance.Accept(commands.ClientOptions{
		Addr:      peer.String(),
		LocalAddr: conn.LocalAddr().String(),
		Remote:    !peer.IP.IsLoopback(),
		// Closing waits for the reader, which may be waiting for the instance.
		Hangup: func() { go c.hangUp() },
	})
	return c
}

func (c *connection) hangUp() { _ = c.socket.Close() } // fails only if it is closed already

// read goes on while the client is blocked, to see it leave before it is handed an item.
func (c *connection) read() {
	// A deadline only asks the reader to look again.
	for errors.Is(c.socket.receive(c), os.ErrDeadlineExceeded) && c.socket.SetReadDeadline(time.Time{}) == nil {
		if _, err := c.received(0); err != nil {
			break
		}
	}
	c.client.Close()
	_ = c.socket.SetWriteDeadline(time.Now().Add(lingerTime)) // fails only on a closed socket
}

// room returns where to read into.
func (c *connection) room() []byte { return c.input[len(c.input):cap(c.input)] }

// received runs what it can of the input, now that n more bytes have come.
// The error is net.ErrClosed once the client is closed.
func (c *connection) received(n int) (replied bool, err error) {
	c.input = c.input[:len(c.input)+n]
	full := len(c.input) == cap(c.input)
	rest, replied, err := c.run(c.input)
	switch {
	case len(rest) == len(c.input):
	case cap(c.input) > keptBuffer && len(rest) < readSize:
		c.input = append(make([]byte, 0, readSize), rest...)
	default:
		c.input = c.input[:copy(c.input, rest)]
	}
	if full && cap(c.input) < readSize || len(c.input) == cap(c.input) {
		c.input = slices.Grow(c.input, 2*cap(c.input)-len(c.input))
	}
	select {
	case c.requests <- struct{}{}:
	default:
	}
	return replied, err
}

func (c *connection) run(input []byte) (rest []byte, replied bool, err error) {
	for {
		var stalled bool
		input, stalled = c.client.Feed(input)
		replied = c.sendAtOnce()
		if !stalled {
			return input, replied, nil
		}
		// Set before the test, so that the end of the wait cannot be missed.
		c.parked.Store(len(input) > 0)
		if c.client.Blocked() {
			return input, replied, nil
		}
		if c.parked.Store(false); c.client.Closed() {
			return nil, false, net.ErrClosed
		}
	}
}

// sendAtOnce reports whether the socket took anything, and leaves the rest to the writer.
func (c *connection) sendAtOnce() (sent bool) {
	done := false
	if c.sending.TryLock() {
		if c.sent == len(c.output) && c.takeOutput() {
			c.sent = c.socket.writeAtOnce(c.output)
			sent = c.sent > 0
		}
		done = c.sent == len(c.output)
		c.dropLargeOutput()
		c.sending.Unlock()
	}
	if !done {
		c.client.Wake()
	}
	return sent
}

func (c *connection) takeOutput() bool {
	c.output, c.sent = c.client.TakeOutput(c.output), 0
	return len(c.output) > 0
}

func (c *connection) dropLargeOutput() {
	if c.sent == len(c.output) && cap(c.output) > keptBuffer {
		c.output, c.sent = nil, 0
	}
}

func (c *connection) write() {
	defer c.hangUp()
	for closed := false; !closed; {
		<-c.client.Woken()
		if c.parked.Load() {
			// A deadline in the past brings the reader back from the socket.
			_ = c.socket.SetReadDeadline(time.Unix(1, 0)) // fails only on a closed socket
		}
		closed = c.client.Closed()
		if c.sendAll() != nil {
			return
		}
	}
}

func (c *connection) sendAll() error {
	c.sending.Lock()
	defer c.sending.Unlock()
	for c.sent < len(c.output) || c.takeOutput() {
		if c.sent += c.socket.writeAtOnce(c.output[c.sent:]); c.sent < len(c.output) {
			if _, err := c.socket.Write(c.output[c.sent:]); err != nil {
				return err
			}
		}
		c.sent = len(c.output)
		c.dropLargeOutput()
	}
	return nil
}
