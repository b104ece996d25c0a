// Package limits tests the commands from outside on inputs that are huge,
// endless or damaged, and measures how a compilation grows with its input:
//
//	go test ./internal/limits -run '^$' -bench Scaling -benchtime 1x
package limits
