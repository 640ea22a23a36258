package commands

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"time"

	"redlab/engine"
)

// Instance is one Redis: its data and its clients. Its methods and those of its
// clients may be called from any goroutine, and commands run one at a time.
type Instance struct {
	mu      sync.Mutex
	store   *engine.Store
	clients []*Client // in the order of their IDs
	lastID  int64
	// clockShares is how many more pipelined commands may go by the last reading of the clock.
	clockShares int

	watchers    map[dbKey][]*Client
	blocking    blocking
	alarm       alarm
	subscribers subscribers
	monitors    []*Client
	pause       pause
	scripting   scripting
	stats       stats
	saving      saving
	eviction    eviction
	profile     profile
	acl         accessControl
	tracking    trackingTable
	runID       string
	shutdown    func(save bool) error

	// Handlers reach the command table through these. Naming All or Lookup in one
	// would make the table's initialiser depend on itself.
	commands []*Command
	lookup   func(args [][]byte) *Command

	settings   map[string]string // those that have been set
	eventFlags string            // notify-keyspace-events
	limits     bufferLimits
}

// Options are what an Instance starts with.
type Options struct {
	// Clock is the real time unless it is set.
	Clock engine.Clock
	// Seed decides every random pick.
	Seed uint64
	// MemoryLimit bounds the bytes of data and queued transactions. It defaults to DefaultMemoryLimit.
	MemoryLimit int
	// Shutdown is what SHUTDOWN does. Without it the command is refused. It runs
	// inside the command, so it must not call the instance or wait for a client.
	Shutdown func(save bool) error
}

// dbKey names a key in one database.
type dbKey struct {
	db   int
	name string
}

// New returns an empty Redis.
func New(options Options) *Instance {
	in := &Instance{
		watchers:    map[dbKey][]*Client{},
		blocking:    newBlocking(),
		subscribers: subscribers{{}, {}, {}},
		stats:       newStats(len(All())),
		runID:       fmt.Sprintf("%016x%016x%08x", rand.Uint64(), rand.Uint64(), rand.Uint32()),
		shutdown:    options.Shutdown,
		commands:    All(),
		lookup:      Lookup,
		acl:         newAccessControl(),
		tracking:    trackingTable{maxKeys: defaultMaxTrackedKeys},
		settings:    map[string]string{},
		limits:      bufferLimits{input: defaultInputLimit, pubSubOutput: defaultPubSubLimit},
	}
	in.store = engine.NewStore(options.Clock, options.Seed, observer{in})
	in.store.Memory.Limit = cmp.Or(options.MemoryLimit, DefaultMemoryLimit)
	in.alarm.at, in.stats.startedAt = engine.Never, in.store.Now()
	return in
}

// Inspect lets look read the data, through handles from DB.Peek, between commands.
func (in *Instance) Inspect(look func(*engine.Store)) {
	in.enter()
	defer in.leave()
	defer in.store.Finish(in.store.Mark(), "")
	look(in.store)
}

// enter takes the instance for one piece of work and brings it up to the present.
func (in *Instance) enter() {
	in.mu.Lock()
	in.awaitScript()
	in.catchUp()
}

// catchUp reads the clock and does what has fallen due.
func (in *Instance) catchUp() {
	in.store.ReadClock()
	in.doWhatIsDue()
}

func (in *Instance) doWhatIsDue() {
	in.store.ExpireDue()
	if in.pause.on {
		in.endPause()
	}
	in.timeOutWaits()
}

// leave deals with what the work has set off, and lets the next in.
func (in *Instance) leave() {
	in.settle()
	in.mu.Unlock()
}

func (in *Instance) settle() {
	in.serveWaiters()
	if in.pause.on {
		in.endPause()
	}
	if in.tracking.due {
		in.settleTracking()
	}
	in.setAlarm()
}

// beginStep starts one step of the undo journal, if one is kept.
func (in *Instance) beginStep(label string) {
	if journal := in.store.Journal(); journal != nil {
		journal.Begin(label)
	}
}

// endStep closes the step, with what the clients that it woke have done.
func (in *Instance) endStep() {
	if journal := in.store.Journal(); journal != nil {
		in.serveWaiters()
		journal.End()
	}
}

// Clock returns the clock as it is set.
func (in *Instance) Clock() engine.Clock {
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.store.Clock()
}

// Now returns the time on the instance's clock.
func (in *Instance) Now() time.Time { return in.Clock().Now() }

// Advance jumps the clock forward. What falls due expires or times out at once.
func (in *Instance) Advance(d time.Duration) { in.AdvanceAs(SleepLine(d), d) }

// AdvanceAs is Advance, with the label that its undo step is to have.
func (in *Instance) AdvanceAs(label string, d time.Duration) {
	in.changeClock(label, func(clock engine.Clock) engine.Clock { return clock.Advanced(d) })
}

// SleepLine returns the shell's line that advances the clock by exactly d, without
// the parts that are zero: ":sleep 2m".
func SleepLine(d time.Duration) string {
	text := strings.Replace(d.String(), "h0m", "h", 1)
	if d != 0 && d%time.Minute == 0 {
		text = strings.TrimSuffix(text, "0s")
	}
	return ":sleep " + text
}

// SetTime moves the clock to t.
func (in *Instance) SetTime(t time.Time) {
	label := ":clock set " + t.UTC().Format(time.RFC3339Nano)
	in.changeClock(label, func(clock engine.Clock) engine.Clock { return clock.At(t) })
}

// Freeze stops the clock.
func (in *Instance) Freeze() { in.changeClock(":clock freeze", engine.Clock.Freeze) }

// Resume lets the clock run on from where it stands.
func (in *Instance) Resume() { in.changeClock(":clock run", engine.Clock.Resume) }

func (in *Instance) changeClock(label string, change func(engine.Clock) engine.Clock) {
	in.enter()
	defer in.leave()
	in.beginStep(label)
	in.store.SetClock(change(in.store.Clock()))
	in.catchUp()
	in.endStep()
	in.alarm.at = engine.Never
}
