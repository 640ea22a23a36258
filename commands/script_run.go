package commands

import (
	"bytes"
	"math"
	"runtime"
	"strings"
	"sync/atomic"
	"time"

	"redlab/commands/lua"
	"redlab/commands/resp"
	"redlab/engine"
)

// scripting is an instance's scripts and functions. It is also the lua.Host of
// the one that is running.
type scripting struct {
	runtime   *lua.Runtime // nil until it is first needed
	cache     scriptCache
	libraries []*lua.Library         // replaced, never changed, so that undo can keep the old ones
	functions map[string]*lua.Script // by name in lower case

	client      *Client // runs the scripts' commands
	caller      *Client // whose script is running, or nil
	run         scriptRun
	interrupted atomic.Bool
}

// scriptRun is the state of the running script.
type scriptRun struct {
	script   *lua.Script
	line     [][]byte // the command that started it
	function bool
	readOnly bool
	wrote    bool
	killed   bool
	elapsed  time.Duration
	// lastError is the latest error reply to one of its commands.
	lastError string
	// ended is made when the script begins to let other clients in, and closed at its end.
	ended chan struct{}
}

// busyThreshold is how long a script runs before other clients get BUSY, or 0 for never.
func (in *Instance) busyThreshold() time.Duration {
	return time.Duration(min(in.settingInt("busy-reply-threshold"), math.MaxInt32)) * time.Millisecond
}

func (in *Instance) lua() *lua.Runtime {
	s := &in.scripting
	if s.runtime == nil {
		s.client = &Client{instance: in, store: in.store, cannotBlock: true}
		s.client.out.Guard = s.client.guardReply
		s.runtime = lua.New(s)
	}
	return s.runtime
}

// runScript runs a script or a function with the rest of args as its arguments.
func (c *Client) runScript(script *lua.Script, keys [][]byte, args *Args) {
	readOnlyCommand, noWrites := args.cmd.Is(ReadOnly), script.Flags&lua.NoWrites != 0
	require(!readOnlyCommand || noWrites || !script.DeclaresFlags, "ERR Can not execute a script with write flag using *_ro command.")
	s := &c.instance.scripting
	s.caller, s.client.db, s.client.user = c, c.db, c.user
	s.run = scriptRun{script: script, line: args.words, function: strings.HasPrefix(args.cmd.Name, "fcall"), readOnly: readOnlyCommand || noWrites}
	s.interrupted.Store(false)
	defer s.endRun()
	c.instance.eviction.admitScript(&s.run)
	start := len(c.out.Buf)
	s.runtime.Run(script, keys, args.Rest(), &c.out)
	if reply := c.out.Buf[start:]; resp.Kind(reply[0]) == resp.Error {
		stats := &c.instance.stats
		stats.commands[args.cmd.ID].failed++
		// An error that the script only passes on has been counted.
		if s.run.lastError == "" || !bytes.HasPrefix(reply, []byte(s.run.lastError)) {
			stats.countError(engine.Error(bytes.TrimSpace(reply[1:])))
		}
	}
}

func (s *scripting) endRun() {
	if s.busy() {
		close(s.run.ended)
	}
	s.caller, s.run = nil, scriptRun{}
	if cap(s.client.out.Buf) > 1<<20 {
		s.client.out.Buf = nil
	}
}

// Call runs a script's command.
func (s *scripting) Call(args [][]byte, resp3 bool) []byte {
	out := &s.client.out
	out.Buf, out.RESP3 = out.Buf[:0], resp3
	cmd := Lookup(args)
	if err := s.refusal(cmd, args); err != "" {
		out.Error(string(err))
		s.client.instance.stats.countRefusal(cmd, err)
	} else {
		s.run.wrote = s.run.wrote || cmd.Is(Write)
		s.client.call(cmd, args)
	}
	if len(out.Buf) > 0 && resp.Kind(out.Buf[0]) == resp.Error {
		s.run.lastError = string(bytes.TrimSpace(out.Buf))
	}
	return out.Buf
}

// refusal returns why a script may not run a command, or "".
func (s *scripting) refusal(cmd *Command, args [][]byte) engine.Error {
	switch {
	case cmd == nil:
		return "ERR Unknown Redis command called from script"
	case !cmd.Accepts(len(args)):
		return "ERR Wrong number of args calling Redis command from script"
	case cmd.Is(NoScript):
		return "ERR This Redis command is not allowed from script"
	case s.client.user.restricted:
		if err := s.client.aclRefusal(cmd, args); err != "" {
			return err
		}
	}
	if s.run.readOnly && mayReplicate(cmd) {
		return "ERR Write commands are not allowed from read-only scripts."
	}
	return s.client.instance.eviction.scriptRefusal(s, cmd)
}

// mayReplicate reports whether Redis might send a command on to a replica.
func mayReplicate(cmd *Command) bool {
	return cmd.Is(Write) || cmd.Name == "publish" || cmd.Name == "spublish" || cmd.Name == "pfcount"
}

// Permits answers redis.acl_check_cmd.
func (s *scripting) Permits(args [][]byte) (bool, error) {
	cmd := Lookup(args)
	switch {
	case cmd == nil:
		return false, engine.Error("ERR Invalid command passed to redis.acl_check_cmd()")
	case !cmd.Accepts(len(args)):
		return false, engine.Error("ERR Wrong number of args for redis.acl_check_cmd()")
	}
	return s.client.user.check(cmd, args).reason == permitted, nil
}

// DataSize returns the bytes that keys take.
func (s *scripting) DataSize() int { return s.client.store.Footprint() }

// Poll lets other clients in for a moment, once the script has run for long.
// They are refused with BUSY, unless they have come to kill it.
func (s *scripting) Poll(elapsed time.Duration) error {
	s.run.elapsed = elapsed
	in := s.caller.instance
	if threshold := in.busyThreshold(); threshold > 0 && elapsed >= threshold {
		if s.run.ended == nil {
			s.run.ended = make(chan struct{})
		}
		// Nobody may take the caller's output in the middle of a reply.
		unfinished := s.caller.out.Buf
		s.caller.out.Buf = nil
		in.mu.Unlock()
		runtime.Gosched() // there may be no other thread
		in.mu.Lock()
		s.caller.out.Buf = unfinished
	}
	switch {
	case s.run.killed:
		return engine.Error("ERR Script killed by user with SCRIPT KILL...")
	case s.interrupted.Load():
		return engine.Error("ERR Script killed by user with Ctrl-C...")
	}
	return nil
}

// InterruptScript ends the running script, if there is one, even after it has
// written. It does not wait, and may be called while a command runs.
func (in *Instance) InterruptScript() { in.scripting.interrupted.Store(true) }

// busy reports whether the instance has been entered in the middle of a script.
func (s *scripting) busy() bool { return s.run.ended != nil }

func (s *scripting) busyError() engine.Error {
	killer := "SCRIPT"
	if s.run.function {
		killer = "FUNCTION"
	}
	return errorf("BUSY Redis is busy running a script. You can only call %s KILL or SHUTDOWN NOSAVE.", killer)
}

// awaitScript waits, with the instance locked before and after, until no script is running.
func (in *Instance) awaitScript() {
	for in.scripting.busy() {
		ended := in.scripting.run.ended
		in.mu.Unlock()
		<-ended
		in.mu.Lock()
	}
}

func (c *Client) killScript(function bool) {
	s := &c.instance.scripting
	require(s.busy(), "NOTBUSY No scripts in execution right now.")
	require(!s.run.wrote, "UNKILLABLE Sorry the script already executed write commands against the dataset. "+
		"You can either wait the script termination or kill the server in a hard way using the SHUTDOWN NOSAVE command.")
	require(function == s.run.function, s.busyError())
	s.run.killed = true
	c.out.OK()
}
