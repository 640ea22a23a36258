package engine

import (
	"iter"
	"math/rand/v2"
	"time"
)

// Databases is the number of databases in a store.
const Databases = 16

// Observer hears of what happens to the data, for WATCH, blocked clients and
// keyspace notifications.
type Observer interface {
	// KeyChanged is called once for each key that a command or expiry changed.
	KeyChanged(key *Key)
	// KeyEvent is called for each keyspace event while Store.Announcing is set.
	// Fields are the hash fields that the event is about.
	KeyEvent(key *Key, event string, fields [][]byte)
	// DBReplacing is called before a database's keys are flushed or swapped for
	// those of incoming, which is nil for a flush.
	DBReplacing(db, incoming *DB)
}

// Stats count what INFO reports about the keyspace.
type Stats struct {
	Hits, Misses  int64
	ExpiredKeys   int64
	ExpiredFields int64
	EvictedKeys   int64
	Changes       int64
}

// Store is all the data of one Redis.
type Store struct {
	Thresholds Thresholds
	Stats      Stats
	Memory     Memory
	// Random is the only source of random picks, so that a seed repeats a run.
	Random *rand.Rand
	// Announcing turns keyspace events on.
	Announcing bool
	// KeepIdle stops commands from counting as a use of their keys.
	KeepIdle bool

	dbs      [Databases]DB
	observer Observer
	journal  *Journal
	handles  handlePool
	mixer    uint64

	clock        Clock
	realTime     realTime
	nowMicro     int64
	now          int64
	nextDeadline int64 // no later than the earliest deadline of any key or field
}

// NewStore returns an empty store.
func NewStore(clock Clock, seed uint64, observer Observer) *Store {
	s := &Store{
		Thresholds:   defaultThresholds,
		Random:       rand.New(rand.NewPCG(seed, 0)),
		observer:     observer,
		clock:        clock,
		nextDeadline: Never,
	}
	s.mixer = s.Random.Uint64()
	for i := range s.dbs {
		s.dbs[i] = DB{store: s, index: i}
	}
	s.Tick()
	return s
}

// DB returns the database with the given index.
func (s *Store) DB(index int) *DB { return &s.dbs[index] }

// Tick reads the clock and removes all that has expired. Time then stands still
// until the next Tick, so a transaction or a script sees one instant.
func (s *Store) Tick() {
	s.ReadClock()
	s.ExpireDue()
}

// ReadClock is the first half of Tick.
func (s *Store) ReadClock() {
	if s.nowMicro = s.clock.micros; !s.clock.frozen {
		s.nowMicro += s.realTime.unixMicro()
	}
	s.now = s.nowMicro / 1000
}

// ExpireDue is the second half of Tick.
func (s *Store) ExpireDue() {
	if s.now >= s.nextDeadline {
		s.expire()
	}
}

// Now returns the time of the last Tick, in Unix milliseconds.
func (s *Store) Now() int64 { return s.now }

// Time returns the time of the last Tick.
func (s *Store) Time() time.Time { return time.UnixMicro(s.nowMicro) }

// Clock returns the clock as it is set.
func (s *Store) Clock() Clock { return s.clock }

// SetClock replaces the clock, and expires what is then due.
func (s *Store) SetClock(clock Clock) {
	if s.journal != nil {
		s.journal.recordClock(clock)
	}
	s.clock = clock
	s.Tick()
}

// NextDeadline returns a time no later than that of the next expiry, or Never.
func (s *Store) NextDeadline() int64 { return s.nextDeadline }

// Footprint estimates the bytes that all the data takes, in constant time.
func (s *Store) Footprint() int {
	total := 0
	for i := range s.dbs {
		total += s.dbs[i].Footprint()
	}
	return total
}

// mixed yields each position in [from, to) once, in an order that the seed
// decides. Tables keep insertion order, which Redis's lack and no reply should teach.
func (s *Store) mixed(from, to int) iter.Seq[int] {
	return func(yield func(int) bool) {
		n := to - from
		if n <= 0 {
			return
		}
		stride := n*382/1000 + 1
		for gcd(stride, n) != 1 {
			stride++
		}
		offset := int(s.mixer % uint64(n))
		for range n {
			if !yield(from + offset) {
				return
			}
			offset = (offset + stride) % n
		}
	}
}

// sample yields count different positions below n, picked at random. Count is
// at most n.
func (s *Store) sample(n, count int) iter.Seq[int] {
	return func(yield func(int) bool) {
		// A shuffle that stops early, and stores only the places it has disturbed.
		moved := make(map[int]int, count)
		at := func(i int) int {
			if pos, ok := moved[i]; ok {
				return pos
			}
			return i
		}
		for i := range count {
			j := i + s.Random.IntN(n-i)
			pick := at(j)
			moved[j] = at(i)
			if !yield(pick) {
				return
			}
		}
	}
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
