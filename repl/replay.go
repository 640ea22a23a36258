package repl

import (
	"context"
	"errors"
	"io"
	"slices"

	"redlab/commands"
	"redlab/repl/lang"
)

// batchesInFlight is how far reading and splitting may run ahead of the commands.
const batchesInFlight = 4

// Replay runs the lines of input, as redis-cli does with piped input. A second
// goroutine reads and splits them meanwhile. Output is written whenever input
// pauses.
func (s *Shell) Replay(ctx context.Context, input io.Reader) error {
	defer s.flush()
	defer s.catchUp()
	defer s.interruptScriptsOn(ctx)()
	spent, filled := make(chan *batch, batchesInFlight), make(chan *batch, batchesInFlight)
	defer close(spent)
	for range batchesInFlight {
		spent <- new(batch)
	}
	go func() {
		reader := newLineReader(input)
		for b := range spent {
			reader.fill(b)
			ended := b.err != nil
			if filled <- b; ended {
				return
			}
		}
	}()

	var skipped error
	for {
		b, err := s.nextBatch(ctx, filled)
		if err == nil && b.onlyCR {
			s.note(s.textf(lang.Text{
				En: "As in redis-cli, CR alone ends no line, so this input is one command. Save it with LF or CRLF.",
				Zh: "和 redis-cli 一样，单独的 CR 不算换行，所以整个输入只是一条命令。请用 LF 或 CRLF 保存。",
			}))
		}
		if err == nil {
			err = s.runBatch(ctx, b.lines)
		}
		if err == nil && b.tooLong {
			s.catchUp()
			s.complain(s.lineTooLong())
			if skipped = ExitStatus(1); s.StopOnError {
				err = skipped
			}
		}
		switch {
		case err != nil:
			return err
		case errors.Is(b.err, io.EOF):
			return errors.Join(s.SettleAll(ctx), skipped)
		case b.err != nil:
			return b.err
		}
		spent <- b
	}
}

// nextBatch waits for input, and prints what arrives for the clients until then.
func (s *Shell) nextBatch(ctx context.Context, filled <-chan *batch) (*batch, error) {
	for s.outError == nil {
		if len(filled) == 0 {
			s.catchUp()
			if s.Deliver(); s.outError != nil {
				break
			}
		}
		select {
		case b := <-filled:
			return b, ctx.Err()
		case <-s.arrived:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	return nil, s.outError
}

// runBatch returns only the errors that end a script. It prints the others.
func (s *Shell) runBatch(ctx context.Context, lines []inputLine) error {
	s.stopwatch.lap()
	for follows := false; len(lines) > 0; {
		if client := s.current.local; client != nil && len(lines)%commands.PrefetchBatch == 0 {
			client.Prefetch(func(i int) [][]byte { return lines[i].args })
		}
		count, err := s.runNext(ctx, lines, follows)
		if err != nil {
			if s.StopOnError || endsScript(err) {
				return err
			}
			_ = s.report(err)
		}
		lines, follows = lines[count:], lines[0].verb == ordinary
	}
	return nil
}

// runNext runs the first of lines, or the first few, and says how many.
// Follows says that an ordinary command of the same batch has just run.
func (s *Shell) runNext(ctx context.Context, lines []inputLine, follows bool) (count int, err error) {
	line := lines[0]
	s.skipLast = line.verb != unusual && len(lines) > 1 && lines[1].verb != unusual
	if s.mayDefer(line) {
		err = s.runDeferred(ctx, line, follows)
		s.showTiming()
		return 1, err
	}
	s.catchUp()
	switch {
	case line.verb == unusual:
		return 1, s.line(ctx, line.args[0])
	case line.verb <= verbSelect && s.mayPipeline():
		if count = slices.IndexFunc(lines, func(l inputLine) bool { return l.verb > verbSelect }); count < 0 {
			count = len(lines)
		}
		return count, s.pipeline(ctx, lines[:count])
	}
	err = s.command(ctx, line.args, line.verb)
	s.showTiming()
	return 1, err
}

func endsScript(err error) bool {
	return errors.Is(err, ErrQuit) || errors.Is(err, errOutput) || errors.Is(err, context.Canceled) ||
		errors.As(err, new(connectionError))
}

// mayPipeline reports whether commands can go to a real Redis without waiting for
// each reply, because no reply could stop or delay the next command.
func (s *Shell) mayPipeline() bool {
	return s.Server != nil && !s.StopOnError && s.Interval == 0 && !s.several && !s.current.listening()
}

func (s *Shell) pipeline(ctx context.Context, lines []inputLine) error {
	c := s.current
	if err := s.prepare(ctx, c); err != nil {
		return err
	}
	for _, line := range lines {
		c.conn.Send(line.args)
	}
	for i, line := range lines {
		s.skipLast = i < len(lines)-1
		if err := s.finish(ctx, c, line.args, line.verb); err != nil {
			if c.lost {
				err = errors.Join(err, s.errorf(lang.Text{
					En: "Commands sent but not answered: %d. They may or may not have run, and were not sent again.",
					Zh: "已发送但没有收到回复的命令：%d 条。它们可能已执行，也可能没有，不会再次发送。",
				}, len(lines)-i))
			}
			return err
		}
		s.showTiming()
	}
	return nil
}
