//go:build !linux

package heap

func mapAhead() {}
