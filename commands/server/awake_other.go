//go:build !linux

package server

func stayAwake(<-chan struct{}) {}
