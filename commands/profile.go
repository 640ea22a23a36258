package commands

import (
	"time"

	"redlab/commands/resp"
)

const (
	// defaultSlowerThan is the default of slowlog-log-slower-than.
	defaultSlowerThan = 10 * time.Millisecond
	// alwaysTimedCalls is how many of a command's first calls are timed whatever they are.
	alwaysTimedCalls = 1000
)

// profile times commands, in real time, for SLOWLOG, LATENCY and HOTKEYS.
type profile struct {
	epoch time.Time // what timers count from
	// keen says that a setting asks about less than defaultSlowerThan.
	keen         bool
	noHistograms bool

	slowlog slowlog
	spikes  map[string]*latencyEvent
	hotkeys *hotkeys // nil before HOTKEYS START
}

func (in *Instance) tuneProfile(string) {
	slowerThan := in.settingInt("slowlog-log-slower-than")
	in.profile.keen = slowerThan >= 0 && int64(slowerThan) < defaultSlowerThan.Microseconds() || in.settingInt("latency-monitor-threshold") > 0
	in.profile.noHistograms = in.setting("latency-tracking") == "no"
}

// start returns the time at which the client's command starts, or 0 if it need not be timed.
func (p *profile) start(c *Client) time.Duration {
	cmd := c.args.cmd
	if c.instance.stats.commands[cmd.ID].calls >= alwaysTimedCalls && !p.keen && !p.hotkeys.running() && isBrief(cmd, c.args.words) {
		return 0
	}
	if p.epoch.IsZero() {
		p.epoch = time.Now().Add(-time.Nanosecond)
	}
	return time.Since(p.epoch)
}

// isBrief reports whether a command is sure to do too little to be slow. Two
// readings of the clock would be a fair part of all that it costs.
func isBrief(cmd *Command, args [][]byte) bool {
	const maxWords, maxBytes = 256, 64 << 10
	switch cmd.Name {
	case "set", "setex", "psetex", "mset", "del", "setbit", "hsetex", "geoadd":
	case "lpop", "rpop", "spop", "zpopmin", "zpopmax":
		return len(args) == 2 // without a count
	case "time":
		return false // so that the next does not show the same microsecond
	default:
		if !cmd.Is(Fast) {
			return false
		}
	}
	size := 0
	for _, arg := range args {
		size += len(arg)
	}
	return len(args) <= maxWords && size <= maxBytes
}

// stop records the client's command, whose reply begins at replyStart.
func (p *profile) stop(c *Client, started time.Duration, replyStart resp.Mark) {
	in, cmd, took := c.instance, c.args.cmd, time.Since(p.epoch)-started
	if !p.noHistograms {
		in.stats.commands[cmd.ID].countDuration(took)
	}
	if p.keen || took >= defaultSlowerThan {
		p.slowlog.consider(c, took)
		p.considerSpike(in, cmd, took)
	}
	if p.hotkeys.running() && c != in.scripting.client {
		p.hotkeys.count(c, took, max(int(c.out.Mark()-replyStart), 0))
	}
}
