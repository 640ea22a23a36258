package commands

import (
	"cmp"

	"redlab/commands/resp"
)

const (
	defaultInputLimit  = 1 << 30
	defaultPubSubLimit = 32 << 20
	// maxUnreadOutput holds where client-output-buffer-limit sets no lower limit.
	maxUnreadOutput = 512 << 20
)

// bufferLimits are the settings that bound a client's buffers, in bytes. An
// output limit of 0 is none.
type bufferLimits struct{ input, normalOutput, pubSubOutput int }

// beginPush returns where to write a message that the client has not asked for.
func (c *Client) beginPush() *resp.Writer {
	if c.args.cmd == nil && !c.has(modeClosed) {
		return &c.out
	}
	c.modes |= modePushesDue
	return &c.pushes
}

// endPush sends the message on its way, or drops a client that has fallen too far behind.
func (c *Client) endPush() {
	switch limit := c.outputLimit(); {
	case c.has(modeClosed):
		c.pushes.Buf = nil
	case c.args.cmd != nil:
		if len(c.pushes.Buf) > limit {
			c.modes |= modeClosed
		}
	case len(c.out.Buf) > limit:
		c.dropForNotReading()
	default:
		c.Wake()
	}
}

func (c *Client) outputLimit() int {
	limit := c.instance.limits.normalOutput
	if c.has(modeSubscribed) {
		limit = c.instance.limits.pubSubOutput
	}
	return min(cmp.Or(limit, maxUnreadOutput), maxUnreadOutput)
}

func (c *Client) dropForNotReading() {
	c.instance.stats.outputLimitHangups++
	c.hangUp()
}

// finishReply does what the client's modes ask for after a whole reply.
func (c *Client) finishReply(cmd *Command, start resp.Mark) {
	// A subscription is confirmed by a push, which CLIENT REPLY does not silence.
	if c.has(modeReplyOff|modeSkipThisReply) && (cmd == nil || !cmd.Is(PubSub) || !cmd.Is(NoScript)) {
		c.out.Rewind(start)
	}
	if c.waiting == nil || !c.waiting.renewed {
		c.setMode(modeSkipThisReply, c.has(modeSkipNextReply))
		c.endCaching(cmd)
	}
	c.setMode(modeSkipNextReply|modePushesDue, false)
	if len(c.pushes.Buf) > 0 {
		c.out.Buf, c.pushes.Buf = append(c.out.Buf, c.pushes.Buf...), nil
		c.Wake()
	}
	if c.has(modeClosing | modeClosed) {
		c.close()
	}
}

func clientReply(c *Client, args *Args) {
	switch {
	case args.Word("ON"):
		c.setMode(modeReplyOff|modeSkipThisReply, false)
		c.out.OK()
	case args.Word("OFF"):
		c.modes |= modeReplyOff
	case args.Word("SKIP"):
		c.setMode(modeSkipNextReply, !c.has(modeReplyOff))
	default:
		fail(errSyntax)
	}
}
