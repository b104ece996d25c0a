// Package hosttest has only tests. They build the simulator's driver, and load it into a C host.
// They are apart from it because linking the driver into a test would change that process's signal mask.
package hosttest
