//go:build linux && cgo

package main

import "sync"

// registry holds what the layer knows of some of the driver's handles.
type registry[Handle comparable, State any] struct {
	mutex  sync.RWMutex
	states map[Handle]*State
}

func (r *registry[Handle, State]) get(handle Handle) *State {
	r.mutex.RLock()
	defer r.mutex.RUnlock()
	return r.states[handle]
}

func (r *registry[Handle, State]) put(handle Handle, state *State) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.states == nil {
		r.states = map[Handle]*State{}
	}
	r.states[handle] = state
}

// remove must come before the driver frees the handle, which it may at once give to another object.
func (r *registry[Handle, State]) remove(handle Handle) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	delete(r.states, handle)
}

func (r *registry[Handle, State]) clear() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	clear(r.states)
}
