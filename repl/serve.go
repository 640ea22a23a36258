package repl

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os/signal"
	"runtime"
	"strings"

	"redlab/commands/server"
	"redlab/repl/lang"
)

// ServeSubcommand defines the flags of "redlab serve" and returns its work.
func ServeSubcommand(flags *Flags) func(context.Context, *Shell, []string) error {
	address := flags.String("listen", server.DefaultAddress, "")
	password := flags.String("requirepass", "", "")
	return func(ctx context.Context, s *Shell, args []string) error {
		if len(args) > 0 {
			const usage = "redlab serve [--listen HOST:PORT] [--requirepass PASSWORD]"
			return s.errorf(lang.Text{En: "Usage: %s", Zh: "用法：%s"}, usage)
		}
		if s.Server != nil {
			return s.errorf(lang.Text{
				En: "redlab serve connects to no other server. Give it --listen HOST:PORT and --requirepass PASSWORD.",
				Zh: "redlab serve 不连接别的服务器。请用 --listen HOST:PORT 和 --requirepass 密码。",
			})
		}
		// One thread, as in Redis: commands take turns anyway, and a second that hunts for work takes the client's core.
		runtime.GOMAXPROCS(1)
		return s.withData(ctx, flags.Job.Data, func(ctx context.Context) error { return s.serve(ctx, flags.Job, *address, *password) })
	}
}

// serve runs until a signal or SHUTDOWN.
func (s *Shell) serve(ctx context.Context, job Job, address, password string) error {
	ctx, stop := signal.NotifyContext(ctx, endingSignals()...)
	defer stop()
	s.Engine.Shutdown = func(bool) error { stop(); return nil }
	if err := s.Load(ctx, job); err != nil {
		return err
	}
	s.takeSignals()
	if password != "" {
		if err := s.instance().Configure("requirepass", password); err != nil {
			return err
		}
	}
	if err := s.startServing(address, "--listen", "--requirepass"); err != nil {
		return err
	}
	<-ctx.Done()
	return nil
}

// serveCommand is :serve.
func (s *Shell) serveCommand(_ context.Context, args []string) error {
	switch {
	case len(args) > 1:
		return errUsage
	case len(args) == 1 && strings.EqualFold(args[0], "off"):
		s.stopServing()
		return nil
	case s.serving():
		return s.errorf(lang.Text{
			En: "Already serving on %s. End that with :serve off.",
			Zh: "已经在 %s 上提供服务。可用 :serve off 停止。",
		}, s.listener.Addr())
	}
	return s.startServing(append(args, server.DefaultAddress)[0], ":serve", "CONFIG SET requirepass")
}

// startServing opens the port. The last arguments name the user's means of
// choosing an address and a password.
func (s *Shell) startServing(address, setsAddress, setsPassword string) (err error) {
	if strings.Trim(address, "0123456789") == "" {
		address = net.JoinHostPort("127.0.0.1", address)
	}
	s.listener, err = server.Listen(s.instance(), address)
	switch {
	case errors.Is(err, server.ErrAddressInUse):
		return s.errorf(lang.Text{
			En: "%s is in use, perhaps by a real Redis. Choose another port with %s HOST:PORT.",
			Zh: "%s 已被占用，可能是真实的 Redis。请用 %s HOST:PORT 换一个端口。",
		}, address, setsAddress)
	case errors.Is(err, server.ErrNeedsPassword):
		return s.errorf(lang.Text{
			En: "Other machines could reach %s, so it needs a password. Set one with %s PASSWORD.",
			Zh: "其他机器可以访问 %s，所以必须设置密码。请用 %s 密码 来设置。",
		}, address, setsPassword)
	case err != nil:
		return fmt.Errorf("%s %s: %w", setsAddress, printable(address), err)
	}
	s.note(s.textf(lang.Text{En: "Listening on %s", Zh: "正在监听 %s"}, s.listener.Addr()))
	s.noteFrozenClock()
	return nil
}

// serving reports whether other programs can reach the built-in engine.
func (s *Shell) serving() bool { return s.listener != nil }

func (s *Shell) stopServing() {
	if s.serving() {
		s.engine.InterruptScript()
		s.listener.Close()
		s.listener = nil
	}
}
