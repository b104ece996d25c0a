// Mistakes with what oclcc takes from clang.
typedef int int1 __attribute__((ext_vector_type(1)));
typedef int int32 __attribute__((ext_vector_type(32)));
typedef float float32 __attribute__((ext_vector_type(32)));
typedef int int5 __attribute__((ext_vector_type(5))); // error: a vector must have 1, 2, 3
enum real : float { one }; // error: must be an integer
enum small : uchar { last = 255, past }; // error: 'past' does not fit in 'uchar'
enum positive : ulong { below = -1 }; // error: 'below' does not fit
int small_only(int n) __attribute__((enable_if(n < 4, "n is small")));

void f(int1 a, int32 v, float32 w, int4 four, int x)
{
	x = a; // error: cannot assign 'int1' to 'int'
	x = a.y; // error: has no component 'y'
	v = v + a; // error: an operation on 'int32' cannot take 'int1'
	w = w + v; // error: vectors are never converted implicitly
	w = ~w; // error: invalid operand to '~'
	v = (int32)(four, four); // error: needs 32 components, but 8 are given
	v.even = 0; // error: cannot modify
	if (v) // error: a condition must be
		small_only(3);
	small_only(4); // error: no form of 'small_only' takes these arguments
	small_only(x); // error: no form of 'small_only' takes these arguments
	__builtin_shufflevector(four, four, 8, 0); // error: index 8 is outside the 8 elements
	__builtin_shufflevector(four, four, x, 0); // error: must be a constant
	__builtin_shufflevector(four, four); // error: it takes at least 3, not 2
	__builtin_addc(1, 2, 3, x); // error: '*' needs a pointer
	__builtin_elementwise_sqrt(four); // error: cannot take 'int4'
	__auto_type nothing; // error: needs a plain name and an initialiser
}
