typedef int T;
extern int later;
int __attribute__((overloadable)) kind(int x) { return 1; }
long __attribute__((overloadable)) kind(float x) { return 2; }
float2 __attribute__((overloadable)) sqrt(int2 x) { return sqrt(convert_float2(x)); }
size_t __attribute__((overloadable)) get_local_id(uint);
int printf(constant char *format, ...);
int min(int a, int b, int c) { return min(min(a, b), c); }

kernel void k(global int *out) {
	T a = 1;
	{
		int T = 2, dot = T * a;
		struct S { char c; };
		_Static_assert(sizeof(struct S) == 1, "");
		a = (T) - dot;
	}
	struct S { long l; };
	T *b = &a;
	for (int a = 0; a < 2; a++) {
		extern int later;
		int helper(void);
		*b += later + helper();
	}
	_Static_assert(sizeof kind('a') == 4 && sizeof kind(1.0f) == 8, "");
	*out = *b + sqrt((int2)(4)).x + sqrt(4.0f) + get_local_id(0) + min(1, 2, 3);
	printf("%s", __func__);
}

int later = 1;
int helper(void) { return 2; }
