package commands

import (
	"slices"
	"strconv"

	"redlab/commands/resp"
	"redlab/engine"
)

// Client is one connection to an Instance, with its own database, protocol,
// transaction and output.
type Client struct {
	instance *Instance
	store    *engine.Store
	id       int64
	options  ClientOptions
	db       *engine.DB
	out      resp.Writer
	args     Args // of the running command
	woken    chan struct{}
	modes    mode
	user     *user
	tracker  *tracker // nil while tracking is off

	transaction transaction
	waiting     *wait
	// cannotBlock is set inside a transaction or a script.
	cannotBlock bool

	subscriptions subscriptions
	// pushes holds those that arise in the middle of the client's own reply.
	pushes   resp.Writer
	requests resp.RequestParser

	name, libName, libVersion string
	connectedAt, lastActive   int64
	lastCommand               *Command
	commandsRun               int64
	traffic                   traffic
}

// mode is a set of the unusual states of a client. Most clients have none, so
// one test spares their commands the work for all.
type mode uint16

const (
	modeClosed  mode = 1 << iota
	modeClosing      // after the running command's reply
	modeUnauthenticated
	modeSubscribed
	modeMonitoring
	modePushesDue
	modeReplyOff
	modeSkipNextReply
	modeSkipThisReply
	modeNoEvict
	modeNoTouch
	modeCaching // CLIENT CACHING holds for the next command
)

func (c *Client) has(modes mode) bool { return c.modes&modes != 0 }

func (c *Client) setMode(modes mode, on bool) {
	if c.modes &^= modes; on {
		c.modes |= modes
	}
}

// ClientOptions describe where a client comes from.
type ClientOptions struct {
	// Addr and LocalAddr are the two ends of its connection, if it has one.
	Addr, LocalAddr string
	// Remote marks a client on another machine, which never gets in without a password.
	Remote bool
	// Hangup cuts the connection, when the client is killed or has stopped reading.
	// It runs inside a command, so it must not call the instance.
	Hangup func()
}

// NewClient connects a client.
func (in *Instance) NewClient(options ClientOptions) *Client {
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.connect(options)
}

func (in *Instance) connect(options ClientOptions) *Client {
	in.lastID++
	in.stats.connections++
	if options.Addr == "" {
		options.Addr, options.LocalAddr = "redlab:"+strconv.FormatInt(in.lastID, 10), "redlab:0"
	}
	now := in.store.Clock().Now().UnixMilli()
	c := &Client{
		instance: in,
		store:    in.store,
		id:       in.lastID,
		options:  options,
		db:       in.store.DB(0),
		woken:    make(chan struct{}, 1),

		connectedAt: now,
		lastActive:  now,
	}
	c.out.Guard = c.guardReply
	c.logOut()
	in.clients = append(in.clients, c)
	return c
}

// Do runs one command and adds its reply to the client's output. If the command
// blocks there is no reply yet, and Do must not be called again until there is.
// The arguments are not kept.
func (c *Client) Do(args [][]byte) { c.DoPipelined(args, false) }

// DoPipelined is Do for a line of a script. Follows says that the line was read together
// with the client's previous one, and that nothing has been waited for since.
func (c *Client) DoPipelined(args [][]byte, follows bool) {
	c.instance.mu.Lock()
	c.run(args, follows)
	c.instance.mu.Unlock()
}

// TakeOutput returns the RESP that is waiting for the client, and takes spare as
// the buffer for what follows.
func (c *Client) TakeOutput(spare []byte) []byte {
	c.instance.mu.Lock()
	output := c.out.Buf
	c.out.Buf = spare[:0]
	c.traffic.out += int64(len(output))
	c.instance.stats.traffic.out += int64(len(output))
	c.instance.mu.Unlock()
	return output
}

// Woken receives when output has arrived other than by Do, or the client has
// been closed. It may also receive when there is nothing new.
func (c *Client) Woken() <-chan struct{} { return c.woken }

// Wake makes Woken receive.
func (c *Client) Wake() {
	select {
	case c.woken <- struct{}{}:
	default:
	}
}

// Close disconnects the client.
func (c *Client) Close() {
	c.instance.mu.Lock()
	defer c.instance.mu.Unlock()
	c.instance.awaitScript()
	c.close()
}

// Closed reports whether the client has been disconnected. Output may remain.
func (c *Client) Closed() bool {
	c.instance.mu.Lock()
	defer c.instance.mu.Unlock()
	return c.has(modeClosed)
}

func (c *Client) close() {
	c.modes |= modeClosed
	c.stopWaiting()
	c.withdraw()
	c.instance.clients = withoutClient(c.instance.clients, c)
	c.Wake()
}

// withdraw takes the client off every list of those who want news.
func (c *Client) withdraw() {
	c.endTransaction()
	c.leaveAllTopics()
	c.stopTracking()
	c.instance.monitors = withoutClient(c.instance.monitors, c)
}

// hangUp drops the client's output and cuts its connection. It leaves the client
// on the lists that a caller may be walking, until its owner calls Close.
func (c *Client) hangUp() {
	c.modes |= modeClosed
	c.out.Buf = nil
	c.stopWaiting()
	c.Wake()
	if c.options.Hangup != nil {
		c.options.Hangup()
	}
}

func withoutClient(clients []*Client, c *Client) []*Client {
	return slices.DeleteFunc(clients, func(other *Client) bool { return other == c })
}
