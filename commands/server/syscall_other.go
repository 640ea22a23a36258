//go:build unix && !linux

package server

import "syscall"

func reportUnread(uintptr) {}

func readNow(fd uintptr, room []byte) (n int, drained bool, err error) {
	n, err = syscall.Read(int(fd), room)
	return n, false, err
}

func writeNow(fd uintptr, data []byte) (int, error) { return syscall.Write(int(fd), data) }
