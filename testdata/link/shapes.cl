#include "shapes.h"

static constant Box root = {2, 3};
constant Box boxes[2] = {{1, 1}, {4, 5, &root}};
constant int scale = 10;

static int own(void) { return 1; }

Box turned(Box b) { return (Box){b.height, b.width * own(), b.parent}; }
int area(constant Box *b) { return twice(b->width * b->height) / 2; }
int __attribute__((overloadable)) kind(int x) { return 1; }
int __attribute__((overloadable)) kind(float x) { return 2; }
