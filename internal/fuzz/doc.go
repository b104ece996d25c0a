// Package fuzz holds the fuzz target for the whole compiler. Run it with
//
//	go test ./internal/fuzz -fuzz FuzzCompile
//
// Its seeds are the kernels under the project's testdata folder, and the short
// programs in testdata/*.txt, which include each input that once found a fault.
package fuzz
