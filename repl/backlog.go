package repl

import (
	"context"
	"sync"

	"redlab/commands/resp"
	"redlab/repl/render"
)

// backlogSize is how much RESP is worth a goroutine to render it.
const backlogSize = 32 << 10

// backlog holds the replies of a replay that are not in the output yet. They are
// rendered on another core while the next commands run. Nothing else may be
// printed until catchUp.
type backlog struct {
	gathered []byte
	// The goroutine turns rendering into text.
	rendering, text []byte
	busy            sync.WaitGroup
}

// mayDefer reports whether nothing needs to see the reply to line before the next
// command runs.
func (s *Shell) mayDefer(line inputLine) bool {
	c := s.current
	return line.verb <= verbSelect && c.local != nil && len(c.unread) == 0 && !c.listening() &&
		!s.several && !s.serving() && s.Interval == 0 && len(s.observers) == 0 && !render.PrintsPlain(line.args)
}

// runDeferred is Shell.command for a line that mayDefer allows.
func (s *Shell) runDeferred(ctx context.Context, line inputLine, follows bool) error {
	c := s.current
	c.local.DoPipelined(line.args, follows)
	c.inbox = c.local.TakeOutput(c.inbox)
	if len(c.inbox) == 0 || len(c.inbox) > backlogSize || s.needsAttention(resp.Kind(c.inbox[0])) {
		s.catchUp()
		c.unread = c.inbox
		return s.finish(ctx, c, line.args, line.verb)
	}
	if line.verb != ordinary || c.inTx {
		c.track(line.verb, line.args, c.inbox, 1)
	}
	if !s.skipLast {
		s.remember(c, line.args, c.inbox, false)
	}
	if s.backlog.gathered = append(s.backlog.gathered, c.inbox...); len(s.backlog.gathered) >= backlogSize {
		b := s.collectText()
		b.gathered, b.rendering = b.rendering[:0], b.gathered
		b.busy.Go(func() { b.text = s.appendReplies(b.text, b.rendering) })
	}
	return s.outError
}

func (s *Shell) needsAttention(kind resp.Kind) bool {
	return kind == resp.Push || kind == resp.Attribute || kind == resp.Error && s.StopOnError
}

// catchUp moves the whole backlog into the output.
func (s *Shell) catchUp() {
	b := s.collectText()
	s.out = s.appendReplies(s.out, b.gathered)
	b.gathered = b.gathered[:0]
}

// collectText waits for the goroutine and outputs what it has rendered.
func (s *Shell) collectText() *backlog {
	b := &s.backlog
	b.busy.Wait()
	_, _ = s.Write(b.text)
	b.text = b.text[:0]
	return b
}

func (s *Shell) appendReplies(text, replies []byte) []byte {
	for len(replies) > 0 {
		if resp.Kind(replies[0]) != resp.Push {
			text, replies = s.Renderer.AppendFirst(text, replies)
			continue
		}
		var push []byte
		if push, replies, _ = resp.Cut(replies); s.ShowPushes {
			text = s.Renderer.AppendPush(text, push)
		}
	}
	return text
}
