// Package server puts an instance on a TCP port.
package server

import (
	"errors"
	"fmt"
	"net"
	"strconv"
	"sync"
	"time"

	"redlab/commands"
)

// DefaultAddress is where tutorials expect Redis.
const DefaultAddress = "127.0.0.1:6379"

// The reasons for not listening that a user can mend.
var (
	ErrAddressInUse  = errors.New("the address is in use")
	ErrNeedsPassword = errors.New("an address that is not loopback needs a password")
)

// Server accepts connections to an instance.
type Server struct {
	instance *commands.Instance
	listener *net.TCPListener
	running  sync.WaitGroup
	// connected counts the connections' goroutines, which tell of their reads on requests.
	connected sync.WaitGroup
	requests  chan struct{}

	mu          sync.Mutex
	connections map[*connection]struct{} // nil once the server is closed
}

// Listen serves instance on HOST:PORT, in the background, until Close.
func Listen(instance *commands.Instance, address string) (*Server, error) {
	addr, err := net.ResolveTCPAddr("tcp", address)
	if err != nil {
		return nil, err
	}
	if !addr.IP.IsLoopback() && !instance.HasPassword() {
		return nil, fmt.Errorf("%s: %w", address, ErrNeedsPassword)
	}
	listener, err := net.ListenTCP("tcp", addr)
	if errors.Is(err, errnoAddressInUse) {
		return nil, fmt.Errorf("%s: %w", address, ErrAddressInUse)
	} else if err != nil {
		return nil, err
	}
	s := &Server{instance: instance, listener: listener, requests: make(chan struct{}, 1), connections: map[*connection]struct{}{}}
	bound := listener.Addr().(*net.TCPAddr)
	instance.ListeningOn(bound.IP.String(), strconv.Itoa(bound.Port))
	s.running.Go(func() {
		s.accept()
		s.connected.Wait()
		close(s.requests)
	})
	s.running.Go(func() { stayAwake(s.requests) })
	return s, nil
}

// Addr returns the address that the server listens on.
func (s *Server) Addr() net.Addr { return s.listener.Addr() }

// Close stops listening, ends every connection and waits for that.
func (s *Server) Close() {
	_ = s.listener.Close() // fails only if it is closed already
	s.mu.Lock()
	for c := range s.connections {
		c.hangUp()
	}
	s.connections = nil
	s.mu.Unlock()
	s.running.Wait()
	s.instance.ListeningOn("", "0")
}

func (s *Server) accept() {
	for {
		socket, err := s.listener.AcceptTCP()
		switch {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil:
			// Most likely out of descriptors, which passes as clients leave.
			time.Sleep(50 * time.Millisecond)
		default:
			s.start(newConnection(socket, s.instance, s.requests))
		}
	}
}

func (s *Server) start(c *connection) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.connections == nil {
		c.hangUp()
	} else {
		s.connections[c] = struct{}{}
	}
	s.connected.Go(c.read)
	s.connected.Go(func() {
		c.write()
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.connections, c)
	})
}
