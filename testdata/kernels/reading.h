#pragma once

// A packet of 12 bytes, with padding after its first and last members.
typedef struct {
	char sensor;
	int value;
	short flags;
} Reading;
