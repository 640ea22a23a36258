package commands

import (
	"errors"

	"redlab/commands/resp"
)

// feedOutput is how much output makes Feed stop, so that its caller can pass it on.
const feedOutput = 64 << 10

const protectedModeError = "DENIED Redis is running in protected mode because protected mode is enabled and no password " +
	"is set for the default user. In this mode connections are only accepted from the loopback interface."

// Accept is NewClient for a network connection, which may be turned away. The
// client is then closed already, and its output says why.
func (in *Instance) Accept(options ClientOptions) *Client {
	in.mu.Lock()
	defer in.mu.Unlock()
	c := in.connect(options)
	switch {
	case len(in.clients) > in.settingInt("maxclients"):
		c.out.Error("ERR max number of clients reached")
	case options.Remote && in.acl.fallback.noPass:
		c.out.Error(protectedModeError)
	default:
		return c
	}
	in.stats.connections--
	in.stats.rejectedConnections++
	c.close()
	return c
}

// ListeningOn makes INFO and CONFIG GET report the address that clients connect
// to. Port "0" means none, as in Redis.
func (in *Instance) ListeningOn(host, port string) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.settings["bind"], in.settings["port"] = host, port
}

// Feed runs the whole requests at the start of input, which are RESP or inline.
// The next call's input must begin with rest. Stalled means that the client is
// blocked or closed, or has made much output, so rest may hold more
// requests. A malformed request is answered with an error and closes the client.
func (c *Client) Feed(input []byte) (rest []byte, stalled bool) {
	in := c.instance
	in.mu.Lock()
	defer in.mu.Unlock()
	unread := len(c.out.Buf)
	if len(input) > 0 && unread > c.outputLimit() {
		c.dropForNotReading()
	}
	for rest = input; c.waiting == nil; {
		if c.has(modeClosed) || len(c.out.Buf)-unread > feedOutput {
			return rest, true
		}
		c.requests.MaxBulk, c.requests.Unauthenticated = c.store.Thresholds.MaxStringLen, c.needsAuth()
		args, size, err := c.requests.Next(rest)
		if err != nil {
			if errors.Is(err, resp.ErrIncomplete) {
				break
			}
			c.out.Error("ERR " + err.Error())
			c.close()
			return nil, true
		}
		if isHTTP(args) {
			c.hangUp()
			return nil, true
		}
		c.traffic.in += int64(size)
		in.stats.traffic.in += int64(size)
		c.run(args, len(rest) < len(input))
		rest = rest[size:]
	}
	if len(rest) > in.limits.input {
		in.stats.inputLimitHangups++
		c.close()
		return nil, true
	}
	return rest, c.waiting != nil
}

// isHTTP spots a web page's request to the port, before the lines of its body can
// run as commands.
func isHTTP(args [][]byte) bool {
	return len(args) > 0 && (isWord(args[0], "POST") || isWord(args[0], "Host:"))
}
