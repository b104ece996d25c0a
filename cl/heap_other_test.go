//go:build !linux

package cl_test

func trimCHeap() {}
