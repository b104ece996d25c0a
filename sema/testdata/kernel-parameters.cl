typedef size_t count;
typedef global int *reference;
struct sized { int a; struct { ptrdiff_t b[2]; }; };

kernel void pointers(read_only pipe reference p); // error: cannot carry packets of type 'reference'
kernel void untyped(read_only pipe p); // error: needs the type of its packets
kernel void renamed(count n); // error: size_t and its like
kernel void member(struct sized s); // error: size_t and its like
kernel void pointed(global struct sized *s, global count *n);
kernel void nested(int *global *p); // error: must point to global, local or constant memory
void late(bool b); // error: the size of bool
kernel void late(bool b);
