package server

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// These calls never wait, so they skip the scheduler's bookkeeping for calls that may.
// It wakes the runtime's monitor thread, which costs more than the command does.

// reportUnread has each read say whether another would find anything, be it only the end.
func reportUnread(fd uintptr) {
	_ = unix.SetsockoptInt(int(fd), unix.IPPROTO_TCP, unix.TCP_INQ, 1) // without it no read counts as the last
}

func readNow(fd uintptr, room []byte) (n int, drained bool, err error) {
	var report struct {
		unix.Cmsghdr
		unread int32
	}
	data := unix.Iovec{Base: &room[0]}
	data.SetLen(len(room))
	message := unix.Msghdr{Iov: &data, Iovlen: 1, Control: (*byte)(unsafe.Pointer(&report))}
	message.SetControllen(int(unsafe.Sizeof(report)))
	count, _, errno := unix.RawSyscall(unix.SYS_RECVMSG, fd, uintptr(unsafe.Pointer(&message)), 0)
	if errno != 0 {
		return 0, false, errno
	}
	return int(count), report.Type == unix.TCP_CM_INQ && report.unread == 0, nil
}

func writeNow(fd uintptr, data []byte) (int, error) {
	count, _, errno := unix.RawSyscall6(unix.SYS_SENDTO, fd, uintptr(unsafe.Pointer(&data[0])), uintptr(len(data)), unix.MSG_NOSIGNAL, 0, 0)
	if errno != 0 {
		return 0, errno
	}
	return int(count), nil
}
