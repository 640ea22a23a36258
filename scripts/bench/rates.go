//go:build unix

package main

import (
	"fmt"
	"math"
	"slices"
)

// rates returns cells for the median rate of each side, and for the median of their ratios
// with its interval. The sides are closer than the machine is steady, so each ratio is of
// two short runs in a row, and they take turns to go first.
func (b *bench) rates(ours, redis func() float64) []string {
	var ourRates, redisRates, ratios []float64
	measure := func(pairs int) {
		for i := len(ratios); i < pairs; i++ {
			if i%2 == 0 {
				ourRates, redisRates = append(ourRates, ours()), append(redisRates, redis())
			} else {
				redisRates, ourRates = append(redisRates, redis()), append(ourRates, ours())
			}
			ratios = append(ratios, ourRates[i]/redisRates[i])
		}
	}
	measure(5 * b.runs)
	if low, high := medianInterval(ratios); low <= 1 && 1 <= high {
		measure(25 * b.runs) // to tell which is faster
	}
	low, high := medianInterval(ratios)
	return []string{
		fmt.Sprintf("%.0fk/s", median(ourRates)/1000),
		fmt.Sprintf("%.0fk/s", median(redisRates)/1000),
		fmt.Sprintf("%.2f× (%.2f–%.2f)", median(ratios), low, high),
	}
}

// medianInterval returns a 95% interval for the true median. How many of n values
// fall below that is binomial, with a deviation of √n/2.
func medianInterval(values []float64) (low, high float64) {
	sorted, n := slices.Sorted(slices.Values(values)), float64(len(values))
	outside := max(int((n-1)/2-1.96*math.Sqrt(n)/2), 0)
	return sorted[outside], sorted[len(sorted)-1-outside]
}
