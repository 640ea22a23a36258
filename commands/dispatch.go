package commands

import (
	"bytes"
	"fmt"

	"redlab/engine"
)

// maxClockShares is how many brief commands may go by an earlier one's reading of the
// clock, which is then some microseconds old. A reading is a fifth of what one costs.
const maxClockShares = 15

// run takes one line through the locked instance. Pipelined says that it came
// together with the client's previous line, and follows that at once.
func (c *Client) run(args [][]byte, pipelined bool) {
	in := c.instance
	if in.scripting.busy() {
		// Nothing may expire or wake in the middle of another client's script.
		c.dispatch(args)
		return
	}
	if pipelined && in.clockShares > 0 {
		in.clockShares--
	} else {
		in.store.ReadClock()
		in.clockShares = maxClockShares
	}
	in.doWhatIsDue()
	c.beginStep(args)
	c.dispatch(args)
	in.eviction.makeRoom(in)
	in.endStep()
	in.settle()
}

// dispatch runs, queues, holds or refuses a line that a client has sent.
func (c *Client) dispatch(args [][]byte) {
	if len(args) == 0 || c.has(modeClosed) {
		return
	}
	cmd, replyStart := Lookup(args), c.out.Mark()
	c.lastCommand, c.lastActive = cmd, c.store.Now()
	switch err := c.refusal(cmd, args); {
	case err != "":
		c.reject(cmd, err)
	case c.instance.pause.on && c.hold(cmd, args):
		return
	case c.transaction.open && !actsOnTransaction(cmd):
		c.enqueue(cmd, args)
	default:
		c.call(cmd, args)
		return
	}
	c.finishReply(cmd, replyStart)
}

// refusal returns why a command may not even start, or "". The checks are in Redis's order.
func (c *Client) refusal(cmd *Command, args [][]byte) engine.Error {
	switch {
	case cmd == nil:
		return unknownCommandError(args)
	case !cmd.Accepts(len(args)):
		return arityError(cmd)
	case cmd.Is(Admin) && protectedRefusal(cmd) != "":
		return protectedRefusal(cmd)
	case c.needsAuth() && !cmd.Is(NoAuth):
		return "NOAUTH Authentication required."
	case c.transaction.open && cmd.Is(NoMulti):
		return "ERR Command not allowed inside a transaction"
	case c.user.restricted:
		if err := c.aclRefusal(cmd, args); err != "" {
			return err
		}
	}
	if err := c.instance.eviction.refusal(c, cmd, args); err != "" {
		return err
	}
	switch {
	case c.onlyListens() && !allowedWhileListening(cmd):
		return errorf("ERR Can't execute '%s': only (P|S)SUBSCRIBE / (P|S)UNSUBSCRIBE / PING / QUIT / RESET are allowed in this context", cmd.Name)
	case c.instance.scripting.busy() && !cmd.Is(AllowBusy):
		return c.instance.scripting.busyError()
	case c.has(modeMonitoring) && (cmd.Is(ReadOnly) || c.mayWrite(cmd)):
		return "ERR Replica can't interact with the keyspace"
	}
	return ""
}

// call runs a command's handler. Transactions, scripts and woken clients come
// here too, so it may be inside another call.
func (c *Client) call(cmd *Command, args [][]byte) {
	in, outer, replyStart, handles := c.instance, c.args, c.out.Mark(), c.store.Mark()
	c.args = Args{} // and then by field, since a literal is built aside and copied
	c.args.cmd, c.args.words, c.args.next = cmd, args, cmd.NameWords()
	keptIdle := c.store.KeepIdle
	if c.has(modeNoTouch) {
		c.store.KeepIdle = cmd.Name != "touch"
	}
	woken := c.waiting != nil
	monitored := len(in.monitors) > 0 && !woken
	if monitored && cmd.Is(SkipMonitor) {
		// A script comes before the commands that it runs.
		c.showToMonitors(cmd, args)
		monitored = false
	}
	started := in.profile.start(c)
	if started != 0 {
		in.clockShares = 0
	}
	if err := c.runHandler(); err != "" {
		c.out.Rewind(replyStart)
		c.out.Error(string(err))
		in.stats.commands[cmd.ID].failed++
		in.stats.countError(err)
	}
	c.store.Finish(handles, cmd.event)
	if started != 0 && !woken {
		in.profile.stop(c, started, replyStart)
	}
	c.store.KeepIdle = keptIdle
	if len(in.tracking.clients) > 0 && cmd.Is(ReadOnly) {
		c.trackReads(cmd, args)
	}
	if !woken {
		c.commandsRun++
		in.stats.commands[cmd.ID].calls++
	}
	if monitored {
		c.showToMonitors(cmd, args)
	}
	if c.args = outer; c.modes != 0 && outer.cmd == nil {
		c.finishReply(cmd, replyStart)
	}
}

// runHandler returns the error that the handler raised, or "". Any other panic
// is a fault of ours, and must not take the user's data with it.
func (c *Client) runHandler() (err engine.Error) {
	cmd := c.args.cmd
	defer func() {
		switch raised := recover().(type) {
		case nil:
		case engine.Error:
			err = raised
		default:
			err = errorf("ERR internal error in '%s', which is a bug in redlab: %v", cmd.Name, raised)
		}
	}()
	if cmd.Is(DenyOOM) {
		c.store.RequireRoom(0)
	}
	cmd.run(c, &c.args)
	return ""
}

func unknownCommandError(args [][]byte) engine.Error {
	const limit = 128
	if Find(args[0]) != nil {
		return errorf("ERR unknown subcommand '%s'. Try %s HELP.", clipped(args[1], limit), bytes.ToUpper(args[0]))
	}
	text := fmt.Appendf(nil, "ERR unknown command '%s'", clipped(args[0], limit))
	if len(args) > 1 {
		text = append(text, ", with args beginning with: "...)
	}
	start := len(text)
	for _, arg := range args[1:] {
		if room := limit - (len(text) - start); room > 0 {
			text = fmt.Appendf(text, "'%s' ", clipped(arg, room))
		}
	}
	return engine.Error(text)
}
