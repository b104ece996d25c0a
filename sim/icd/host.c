//go:build linux

/* The layer's care of the host's signals serves this library too. */
#include "../../layer/host.c"
