package commands

import (
	"math"
	"math/big"
	"time"

	"redlab/engine"
)

// wait is a blocked command, as data: what it waits for and what to run then.
type wait struct {
	keys [][]byte
	// holds is the type that one of the keys must come to hold.
	holds engine.Type
	// wakeOnLoss also wakes the command when a key is deleted or changes type.
	wakeOnLoss bool
	// deadline is a time on the instance's clock, or engine.Never.
	deadline int64
	// retry is the line to run on waking, if not the one that blocked.
	retry [][]byte
	// retryAt, unless 0, is a time at which to run it though no key has changed.
	retryAt int64
	// timeoutReply, if set, answers a timeout in place of the null array.
	timeoutReply func(*Client)

	cmd     *Command
	queued  []dbKey
	renewed bool // the latest try found nothing
}

// due returns when the wait next needs attention.
func (w *wait) due() int64 {
	if w.retryAt != 0 {
		return min(w.retryAt, w.deadline)
	}
	return w.deadline
}

// blocking is the state of all of an instance's waits.
type blocking struct {
	queues      map[dbKey][]*Client // first come, first served
	ready       []dbKey             // changed since their waiters were last tried
	trying      []*Client           // a copy of one queue, which changes as it is served
	awaitLoss   int                 // how many waits have wakeOnLoss
	nextTimeout int64               // no later than the earliest deadline
}

func newBlocking() blocking {
	return blocking{queues: map[dbKey][]*Client{}, nextTimeout: engine.Never}
}

// timeout reads the seconds that BLPOP and its kin may wait, and returns the deadline.
func (c *Client) timeout(text []byte) int64 {
	const outOfRange = "ERR timeout is out of range"
	if seconds, ok := engine.ParseInt(text); ok && seconds >= 0 && seconds <= math.MaxInt32 {
		return c.deadlineAfter(1000 * seconds) // the usual case needs no long double
	}
	seconds := toLongDouble(text, "ERR timeout is not a float or out of range")
	exact := seconds.Mul(seconds, big.NewFloat(1000))
	require(exact.Cmp(new(big.Float).SetInt64(math.MaxInt64)) <= 0, outOfRange)
	millis, accuracy := exact.Int64()
	if accuracy == big.Below {
		millis++
	}
	return c.deadlineAfter(millis)
}

// deadlineAfter turns a timeout in milliseconds, 0 for none, into a deadline.
func (c *Client) deadlineAfter(millis int64) int64 {
	require(millis >= 0, "ERR timeout is negative")
	if millis == 0 {
		return engine.Never
	}
	deadline, ok := addInts(c.store.Now(), millis)
	require(ok, "ERR timeout is out of range")
	return deadline
}

// block parks the client in place of a reply. When a key that it waits for
// changes, the command runs again and may block again. A timeout is answered
// with a null array. Inside a transaction or a script nothing can wait: block
// then returns false, and the handler replies itself.
func (c *Client) block(w wait) bool {
	if c.cannotBlock {
		return false
	}
	b := &c.instance.blocking
	if c.waiting != nil {
		c.waiting.renewed, c.waiting.retryAt = true, w.retryAt
		b.nextTimeout = min(b.nextTimeout, c.waiting.due())
		return true
	}
	if w.retry == nil {
		w.retry = c.args.words
	}
	for _, name := range w.keys {
		key := dbKey{c.db.Index(), string(name)}
		if queue := b.queues[key]; len(queue) == 0 || queue[len(queue)-1] != c {
			b.queues[key] = append(queue, c)
			w.queued = append(w.queued, key)
		}
	}
	if w.wakeOnLoss {
		b.awaitLoss++
	}
	parked := w
	parked.renewed = true
	parked.cmd, parked.retry, parked.keys = c.args.cmd, cloneArgs(w.retry), nil
	c.waiting, b.nextTimeout = &parked, min(b.nextTimeout, w.due())
	return true
}

// Blocked reports whether the client's last command is still waiting.
func (c *Client) Blocked() bool {
	c.instance.mu.Lock()
	defer c.instance.mu.Unlock()
	return c.waiting != nil
}

// WaitDeadline returns when time alone may end a blocked client's wait, if it ever does.
func (c *Client) WaitDeadline() (deadline time.Time, ok bool) {
	c.instance.mu.Lock()
	defer c.instance.mu.Unlock()
	if c.waiting == nil || c.waiting.due() == engine.Never {
		return time.Time{}, false
	}
	return time.UnixMilli(c.waiting.due()), true
}

// CancelWait ends a blocked command with no reply. It reports whether one was waiting.
func (c *Client) CancelWait() bool {
	c.instance.mu.Lock()
	defer c.instance.mu.Unlock()
	blocked := c.waiting != nil
	c.stopWaiting()
	return blocked
}

func (c *Client) stopWaiting() {
	if c.waiting == nil {
		return
	}
	for _, key := range c.waiting.queued {
		removeClient(c.instance.blocking.queues, key, c)
	}
	if c.waiting.wakeOnLoss {
		c.instance.blocking.awaitLoss--
	}
	c.waiting = nil
	c.Wake()
}

func (c *Client) timeOut() {
	if reply := c.waiting.timeoutReply; reply != nil {
		c.endWait(reply)
	} else {
		c.endWait(func(c *Client) { c.out.NullArray() })
	}
}

// endWait answers a blocked command without running it again.
func (c *Client) endWait(reply func(*Client)) {
	cmd, start := c.waiting.cmd, c.out.Mark()
	reply(c)
	c.stopWaiting()
	c.finishReply(cmd, start)
}

func (in *Instance) timeOutWaits() {
	if in.store.Now() < in.blocking.nextTimeout {
		return
	}
	in.blocking.nextTimeout = engine.Never
	for _, c := range in.clients {
		if w := c.waiting; w != nil && w.retryAt != 0 && w.retryAt <= min(in.store.Now(), w.deadline) {
			c.retry()
		}
		switch {
		case c.waiting == nil:
		case c.waiting.deadline <= in.store.Now():
			c.timeOut()
		default:
			in.blocking.nextTimeout = min(in.blocking.nextTimeout, c.waiting.due())
		}
	}
}

// signal has the clients that wait for a key tried again after this command.
func (b *blocking) signal(key dbKey) {
	if len(b.queues[key]) > 0 && (len(b.ready) == 0 || b.ready[len(b.ready)-1] != key) {
		b.ready = append(b.ready, key)
	}
}

func (in *Instance) signalDB(db int) {
	for _, c := range in.clients {
		if c.waiting != nil && c.db.Index() == db {
			in.blocking.ready = append(in.blocking.ready, c.waiting.queued...)
		}
	}
}

// serveWaiters runs again the commands that wait for keys which have changed.
// Those may in turn wake others.
func (in *Instance) serveWaiters() {
	b := &in.blocking
	for i := 0; i < len(b.ready); i++ {
		key := b.ready[i]
		holds := in.typeOf(key)
		b.trying = append(b.trying[:0], b.queues[key]...)
		for _, c := range b.trying {
			if holds == engine.TypeNone && b.awaitLoss == 0 {
				break // the rest, who may be many, have nothing to get
			}
			if w := c.waiting; w != nil && (w.holds == holds || w.wakeOnLoss) {
				c.retry()
				holds = in.typeOf(key)
			}
		}
		clear(b.trying)
	}
	b.ready = b.ready[:0]
}

func (c *Client) retry() {
	w := c.waiting
	var err engine.Error
	if c.user.restricted {
		err = c.aclRefusal(w.cmd, w.retry)
	}
	if err == "" && c.instance.eviction.full && w.cmd.Is(DenyOOM) {
		err = errOOM
	}
	if err != "" {
		c.endWait(func(c *Client) { c.reject(w.cmd, err) })
		return
	}
	w.renewed = false
	if c.call(w.cmd, w.retry); !w.renewed {
		c.stopWaiting()
	}
}

func (in *Instance) typeOf(key dbKey) engine.Type {
	defer in.store.Finish(in.store.Mark(), "")
	return in.store.DB(key.db).Peek([]byte(key.name)).Type()
}
