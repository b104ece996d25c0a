typedef struct { int x; const int y; } Pair;
void nothing(void);

void f(float x, int4 v, float4 w, char4 c, global int *g, local int *l, Pair p, void *any) {
	x % 2;              // error: it needs integers
	~x;                 // error: invalid operand to '~'
	v + 1u;             // error: higher rank
	c * 2;              // error: cast it to char
	w * 2.0;            // error: cast it to float
	v + w;              // error: use convert_int4
	1 << v;             // error: a vector of counts
	x += w;             // error: the result would be a vector
	w++;                // error: invalid operand to '++'
	g == l;             // error: different address spaces
	g + g;              // error: invalid operands to '+'
	g ? g : l;          // error: different address spaces
	w ? v : v;          // error: must be of integers
	p + 1;              // error: ('Pair' and 'int')
	nothing() + 1;      // error: ('void' and 'int')
	x = nothing;        // error: no function pointers
	*x;                 // error: needs a pointer
	x(1);               // error: cannot be called
	g[x];               // error: an index must be an integer
	v = v << c;
	w = w * 2 + 1L;
	any = (char *)any + 1;
}
