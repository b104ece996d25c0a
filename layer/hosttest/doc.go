// Package hosttest has only tests. They build the layer, and load it into C hosts.
// They are apart from it because linking the layer into a test would change that process's signal mask.
package hosttest
