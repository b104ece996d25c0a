// Package target says what a compilation is for: the language version, the
// optional features that are on, and the settings that shape the module.
//
// It is a stage of the compiler, and its API can change in any release.
package target
