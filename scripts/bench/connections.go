//go:build unix

package main

import (
	"fmt"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"redlab/commands/oracle"
	"redlab/commands/resp"
)

// workers is how many connections push numbers, and how many others take them with BLPOP.
const workers = 500

// connections measures the items a second that pass through one list.
func (b *bench) connections() {
	b.table("1,000 connections", "redlab", "Redis", "speed")
	for _, pace := range []struct {
		name string
		pass func(*queue)
	}{
		{"half are blocked before the rest push", (*queue).passInRounds},
		{"each goes at its own pace", (*queue).passFreely},
	} {
		if b.wants(pace.name) {
			b.row(append([]string{pace.name}, b.queueRates(pace.pass)...)...)
		}
	}
}

func (b *bench) queueRates(pass func(*queue)) []string {
	server := must(oracle.Start())
	defer server.Stop()
	port, stop := b.serve()
	defer stop()
	rounds := max(b.lines/50/workers, 1)
	return b.rates(
		func() float64 { return passItems(port, rounds, pass) },
		func() float64 { return passItems(server.Port, rounds, pass) })
}

type queue struct {
	producers, consumers [workers]*oracle.Conn
	arrivals             []atomic.Int32 // by item
}

// passItems returns the items a second. Each must arrive exactly once.
func passItems(port string, rounds int, pass func(*queue)) float64 {
	q := &queue{arrivals: make([]atomic.Int32, rounds*workers)}
	for i := range workers {
		q.producers[i], q.consumers[i] = must(oracle.Dial("127.0.0.1:"+port)), must(oracle.Dial("127.0.0.1:"+port))
		defer func() {
			check(q.producers[i].Close())
			check(q.consumers[i].Close())
		}()
	}
	start := time.Now()
	pass(q)
	elapsed := time.Since(start)
	for item := range q.arrivals {
		if times := q.arrivals[item].Load(); times != 1 {
			panic(fmt.Sprintf("item %d arrived %d times", item, times))
		}
	}
	return float64(len(q.arrivals)) / elapsed.Seconds()
}

func (q *queue) count(popped resp.Value) {
	if len(popped.Elems) == 2 {
		q.arrivals[popped.Elems[1].Int()].Add(1)
	}
}

func (q *queue) passInRounds() {
	for first := 0; first < len(q.arrivals); first += workers {
		for _, consumer := range q.consumers {
			check(consumer.Send(oracle.Args("BLPOP", "queue", "10")))
		}
		q.awaitBlocked()
		for i, producer := range q.producers {
			check(producer.Send(oracle.Args("RPUSH", "queue", strconv.Itoa(first+i))))
		}
		for i := range workers {
			must(q.producers[i].Receive(time.Minute))
			q.count(must(q.consumers[i].Receive(time.Minute)))
		}
	}
}

func (q *queue) awaitBlocked() {
	line := fmt.Sprintf("\nblocked_clients:%d\r", workers)
	for start := time.Now(); !strings.Contains(must(q.producers[0].Do("INFO", "clients")).Text, line); {
		if time.Since(start) > time.Minute {
			panic("the consumers did not all block")
		}
	}
}

// passFreely seldom has a consumer block, since the producers get ahead.
// A failed command shows as a missing item.
func (q *queue) passFreely() {
	var working sync.WaitGroup
	for i := range workers {
		working.Go(func() {
			for item := i; item < len(q.arrivals); item += workers {
				_, _ = q.producers[i].Do("RPUSH", "queue", strconv.Itoa(item))
			}
		})
		working.Go(func() {
			for range len(q.arrivals) / workers {
				popped, _ := q.consumers[i].Do("BLPOP", "queue", "10")
				q.count(popped)
			}
		})
	}
	working.Wait()
}
