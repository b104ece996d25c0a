typedef struct { int x; const int y; } Pair;
Pair make(void);

void f(int n, const int fixed, float4 v, Pair p, global Pair *q, sampler_t s) {
	int list[2];
	n + 1 = 2;           // error: not an object
	(int)n = 2;          // error: not an object
	+n = 2;              // error: not an object
	(1 ? n : n) = 2;     // error: not an object
	make().x = 1;        // error: not an object
	fixed++;             // error: const type 'const int'
	p = *q;              // error: has a const member
	list = list;         // error: an array as a whole
	s = s;               // error: a value of type 'sampler_t'
	v.xx.x = 1;
	v.xyx = 1;           // error: names a component twice
	v.xa = 1;            // error: no component 'xa'
	v.xyzwx;             // error: selects 5 components
	&v.x;                // error: a vector's component
	&v[n];               // error: a vector's component
	&3;                  // error: not an object
	q.x = 1;             // error: use '->'
	p->x = 1;            // error: use '.'
	p.z = 1;             // error: no member named 'z'
	(n) = (v.lo.y = v[1]);
}
