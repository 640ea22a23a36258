package server

import (
	"encoding/binary"
	"os"
	"runtime"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	// spinTime is how long the next request is awaited without sleeping.
	spinTime = 50 * time.Microsecond
	// maxSkips bounds how many requests pass without a spin, after spins that did not pay.
	maxSkips = 256
)

// stayAwake keeps the process from sleeping for a moment after each request, until
// requests is closed. A client pays for waking a server, about a twentieth of what
// a request costs it, and then waits for the server's core to start.
func stayAwake(requests <-chan struct{}) {
	// A second thread would sleep on the sockets all the same, and a lone core is the client's too.
	if runtime.GOMAXPROCS(0) > 1 || runtime.NumCPU() == 1 {
		return
	}
	fd, err := unix.Eventfd(0, unix.EFD_NONBLOCK|unix.EFD_CLOEXEC)
	if err != nil {
		return // only speed is lost
	}
	event := os.NewFile(uintptr(fd), "spinner")
	defer func() { _ = event.Close() }()
	raw, _ := event.SyscallConn() // fails only on a nil file

	skips := 0
	for range requests {
		before := preemptions()
		// A slow client sends nothing in time, and one on this core only by taking it from us.
		if caught := spin(raw, requests); caught > 1+2*(preemptions()-before) {
			skips = 0
		} else {
			skips = min(2*skips+1, maxSkips)
		}
		for range skips {
			<-requests
		}
	}
}

// spin returns once requests have paused for spinTime, and says how often it found one.
// Go cannot be told to poll its sockets, but does so whenever no goroutine can run. So
// spin keeps waiting for an event that it has just raised.
func spin(event syscall.RawConn, requests <-chan struct{}) (caught int) {
	lastRequest := time.Now()
	_ = event.Read(func(fd uintptr) (done bool) { // fails only on a closed file
		if len(requests) > 0 {
			<-requests
			lastRequest = time.Now()
			caught++
		}
		return time.Since(lastRequest) > spinTime || !raise(fd)
	})
	return caught
}

func raise(event uintptr) bool {
	var one [8]byte
	binary.NativeEndian.PutUint64(one[:], 1)
	_, _, errno := unix.RawSyscall(unix.SYS_WRITE, event, uintptr(unsafe.Pointer(&one)), uintptr(len(one)))
	return errno == 0
}

func preemptions() int {
	var usage unix.Rusage
	_ = unix.Getrusage(unix.RUSAGE_SELF, &usage) // fails only on bad arguments
	return int(usage.Nivcsw)
}
