package engine

import "iter"

// DB is one numbered database.
type DB struct {
	store *Store
	index int
	// epoch changes when keys come or go, which makes handles look again.
	epoch uint64
	// prefetched takes the bytes that Prefetch reads, so that the reads are not compiled away.
	prefetched byte
	keyspace
}

// keyspace is what FLUSHDB drops and SWAPDB exchanges.
type keyspace struct {
	keys           table[*object]
	keyDeadlines   deadlines
	fieldDeadlines deadlines // the earliest field of each hash that has one
	objectBytes    int
}

// Index returns the database's number.
func (db *DB) Index() int { return db.index }

// Len returns the number of keys.
func (db *DB) Len() int { return db.keys.len() }

// Expiring returns the number of keys with a deadline, and of hashes with a
// field that has one.
func (db *DB) Expiring() (keys, hashes int) { return db.keyDeadlines.len(), db.fieldDeadlines.len() }

// Footprint estimates the bytes that the database takes.
func (db *DB) Footprint() int {
	return db.keys.bytes + db.objectBytes + db.keyDeadlines.footprint() + db.fieldDeadlines.footprint()
}

// Read opens a key for a command that reads it. That counts as a use of the key,
// and as a hit or a miss.
func (db *DB) Read(name []byte) *Key {
	key := db.Probe(name)
	key.use()
	return key
}

// Write opens a key for a command that may change it. That counts as a use.
func (db *DB) Write(name []byte) *Key {
	key := db.Peek(name)
	key.use()
	return key
}

// Probe opens a key for a command such as TYPE or TTL, which counts a hit or a
// miss but leaves the idle time alone.
func (db *DB) Probe(name []byte) *Key {
	key := db.ProbeQuietly(name)
	if key.pos == absent {
		key.event("keymiss")
	}
	return key
}

// ProbeQuietly is Probe without the event for a miss, as OBJECT has it.
func (db *DB) ProbeQuietly(name []byte) *Key {
	key := db.Peek(name)
	if key.pos != absent {
		db.store.Stats.Hits++
	} else {
		db.store.Stats.Misses++
	}
	return key
}

// Peek opens a key and leaves no trace.
func (db *DB) Peek(name []byte) *Key {
	hash := hashOf(name)
	return db.open(name, hash, db.keys.find(name, hash))
}

// Keys yields every key, in an order that means nothing. The database must not
// change meanwhile, and each handle lasts for one turn of the loop.
func (db *DB) Keys() iter.Seq[*Key] { return db.keysIn(0, db.Len()) }

// Scan is Keys for one step of a cursor. It also returns the next cursor.
func (db *DB) Scan(cursor uint64, count int) (next uint64, keys iter.Seq[*Key]) {
	from, to := scanPage(db.Len(), cursor, count)
	return uint64(from), db.keysIn(from, to)
}

// RandomKey peeks at a key of a database that is not empty.
func (db *DB) RandomKey() *Key { return db.openAt(db.store.Random.IntN(db.Len())) }

// Flush removes every key.
func (db *DB) Flush() {
	s := db.store
	if db.Len() == 0 {
		return
	}
	s.observer.DBReplacing(db, nil)
	if s.journal != nil {
		s.journal.noteFlush(db)
		before := db.keyspace
		s.journal.Record(db.Footprint(), func() {
			db.keyspace = before
			s.observer.DBReplacing(db, db)
		})
	}
	s.Stats.Changes += int64(db.Len())
	db.keyspace = keyspace{}
	db.epoch++
}

// Swap exchanges the keys of two databases.
func (db *DB) Swap(other *DB) {
	s := db.store
	if db == other {
		return
	}
	swap := func() {
		s.observer.DBReplacing(db, other)
		s.observer.DBReplacing(other, db)
		db.keyspace, other.keyspace = other.keyspace, db.keyspace
		db.epoch++
		other.epoch++
	}
	swap()
	s.Stats.Changes++
	if s.journal != nil {
		s.journal.Note(&Change{Kind: SwapChange, DB: db.index, OtherDB: other.index})
		s.journal.Record(0, swap)
	}
}

func (db *DB) keysIn(from, to int) iter.Seq[*Key] {
	return func(yield func(*Key) bool) {
		key := db.open(nil, 0, absent)
		for pos := range db.store.mixed(from, to) {
			e := db.keys.at(pos)
			key.name, key.hash, key.pos = e.name(), e.hash, pos
			if !yield(key) {
				return
			}
		}
	}
}

func (db *DB) openAt(pos int) *Key {
	e := db.keys.at(pos)
	return db.open(e.name(), e.hash, pos)
}

func (db *DB) open(name []byte, hash uint32, pos int) *Key {
	key := db.store.handles.take()
	*key = Key{} // and then by field, since a literal is built aside and copied
	key.db, key.name, key.hash, key.pos, key.epoch = db, name, hash, pos, db.epoch
	return key
}
