package resp

import (
	"bytes"

	"redlab/commands/words"
)

// The limits on a request. All but maxRequestArgs are Redis's.
const (
	maxRequestLine = 64 << 10
	maxRequestArgs = 16 << 20
	// A client that has yet to give a password needs no more than these.
	maxUnauthenticatedArgs = 10
	maxUnauthenticatedBulk = 16 << 10
	// keptArgs bounds the room that one long request leaves behind.
	keptArgs = 1024
)

// ProtocolError is a malformed request, in Redis's words.
type ProtocolError string

func (e ProtocolError) Error() string { return "Protocol error: " + string(e) }

// RequestParser reads what clients send: arrays of strings, or inline commands.
// Its memory follows the bytes that have arrived, never a length that they claim.
type RequestParser struct {
	// MaxBulk is the length of the longest argument.
	MaxBulk int
	// Unauthenticated allows only small requests.
	Unauthenticated bool

	args     [][]byte
	splitter words.Splitter
	// Of an incomplete array, checked bytes are sound and missing strings follow them.
	// That spares a long request from being read again as each piece arrives.
	checked, missing int
}

// Next reads the request at the start of buf and returns its size. The arguments
// may share buf's memory and last until the next call. A blank request has none.
// After ErrIncomplete, the next buf must start with the same bytes.
func (p *RequestParser) Next(buf []byte) (args [][]byte, size int, err error) {
	if cap(p.args) > keptArgs {
		p.args = nil
	}
	if len(buf) == 0 {
		return nil, 0, ErrIncomplete
	}
	if buf[0] != byte(Array) {
		return p.inline(buf)
	}
	for ; p.missing > 0; p.missing-- {
		_, end, err := p.bulk(buf, p.checked)
		if err != nil {
			return nil, 0, err
		}
		p.checked = end
	}
	count, size, err := requestLength(buf, 0, "too big mbulk count string", "invalid multibulk length")
	switch {
	case err != nil:
		return nil, 0, err
	case count > maxRequestArgs:
		return nil, 0, ProtocolError("invalid multibulk length")
	case count > maxUnauthenticatedArgs && p.Unauthenticated:
		return nil, 0, ProtocolError("unauthenticated multibulk length")
	}
	p.args = p.args[:0]
	for ; count > 0; count-- {
		arg, end, err := p.bulk(buf, size)
		if err != nil {
			p.checked, p.missing = size, count
			return nil, 0, err
		}
		p.args, size = append(p.args, arg), end
	}
	return p.args, size, nil
}

// bulk reads the string at buf[at].
func (p *RequestParser) bulk(buf []byte, at int) (arg []byte, end int, err error) {
	if at == len(buf) {
		return nil, 0, ErrIncomplete
	}
	if buf[at] != byte(Bulk) {
		return nil, 0, ProtocolError("expected '$', got '" + string(buf[at:at+1]) + "'")
	}
	n, start, err := requestLength(buf, at, "too big bulk count string", "invalid bulk length")
	switch {
	case err != nil:
		return nil, 0, err
	case n < 0 || n > p.MaxBulk:
		return nil, 0, ProtocolError("invalid bulk length")
	case n > maxUnauthenticatedBulk && p.Unauthenticated:
		return nil, 0, ProtocolError("unauthenticated bulk length")
	case len(buf) < start+n+2:
		return nil, 0, ErrIncomplete
	}
	return buf[start : start+n : start+n], start + n + 2, nil
}

// requestLength reads a line such as "$3" at buf[at]. Like Redis, it takes any
// byte after the CR for the LF. Every negative number comes back as -1.
func requestLength(buf []byte, at int, tooLong, invalid ProtocolError) (n, end int, err error) {
	line := buf[at+1:]
	if len(line) > 2 && line[1] == '\r' && line[0]-'0' <= 9 {
		return int(line[0] - '0'), at + 4, nil // most lengths have one digit
	}
	cr := 0
	for cr < len(line) && line[cr] != '\r' {
		if cr++; cr >= maxRequestLine {
			return 0, 0, tooLong
		}
	}
	if cr+2 > len(line) {
		return 0, 0, ErrIncomplete
	}
	digits := line[:cr]
	negative := cr > 0 && digits[0] == '-'
	if negative {
		digits = digits[1:]
	}
	n, ok := parseLength(digits)
	if !ok || digits[0] == '0' && cr > 1 {
		return 0, 0, invalid
	}
	if negative {
		n = -1
	}
	return n, at + cr + 3, nil
}

func (p *RequestParser) inline(buf []byte) (args [][]byte, size int, err error) {
	end := bytes.IndexByte(buf[:min(len(buf), maxRequestLine+1)], '\n')
	switch {
	case end < 0 && len(buf) > maxRequestLine:
		return nil, 0, ProtocolError("too big inline request")
	case end < 0:
		return nil, 0, ErrIncomplete
	}
	if p.args, err = p.splitter.Append(p.args[:0], bytes.TrimSuffix(buf[:end], []byte("\r"))); err != nil {
		return nil, 0, ProtocolError("unbalanced quotes in request")
	}
	return p.args, end + 1, nil
}
