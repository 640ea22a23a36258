//go:build unix

package server

import (
	"errors"
	"io"
	"net"
	"syscall"
)

const errnoAddressInUse = syscall.EADDRINUSE

// socket adds to a connection what brings a round trip down to two system calls.
type socket struct {
	*net.TCPConn
	raw syscall.RawConn
	// The closure is made once, so that a write allocates nothing.
	tryWrite func(fd uintptr) bool
	data     []byte
	written  int
}

func newSocket(conn *net.TCPConn) *socket {
	s := &socket{TCPConn: conn}
	s.raw, _ = conn.SyscallConn()   // fails only on a nil connection
	_ = s.raw.Control(reportUnread) // fails only on a closed one
	s.tryWrite = func(fd uintptr) bool {
		s.written, _ = writeNow(fd, s.data)
		return true
	}
	return s
}

// writeAtOnce writes what fits without waiting. An error will meet whoever writes the rest.
func (s *socket) writeAtOnce(data []byte) int {
	s.data, s.written = data, 0
	_ = s.raw.Write(s.tryWrite)
	s.data = nil
	return max(s.written, 0)
}

// receive passes input to c until its client closes or an error comes.
//
// Conn.Read would try a read before each wait, which a client that awaits its reply
// makes futile. It is left out when the last read drained the socket and a reply has
// gone since. It takes that write to notice a reset which came along with the data.
func (s *socket) receive(c *connection) (err error) {
	waitErr := s.raw.Read(func(fd uintptr) (done bool) {
		for err == nil {
			switch n, drained, readErr := readNow(fd, c.room()); {
			case errors.Is(readErr, syscall.EAGAIN):
				return false
			case errors.Is(readErr, syscall.EINTR):
			case n <= 0:
				err = io.EOF
			default:
				var replied bool
				if replied, err = c.received(n); err == nil && drained && replied {
					return false
				}
			}
		}
		return true
	})
	return errors.Join(err, waitErr)
}
