typedef struct { int a, b; } Pair;
global int counter;
constant int copied = counter;          // error: known at compile time
constant int *constant wrong = &counter; // error: change the address space
constant int itself = itself;           // error: known at compile time
constant int part[2] = {1, part[1]};    // error: known at compile time
constant int *constant next = next + 1; // error: known at compile time

void f(int n) {
	int two[2] = {1, 2, 3};             // warning: more initialisers
	char text[2] = "abc";               // warning: too long
	int bare[2] = 1;                    // error: must be in braces
	int outside[2] = {[2] = 1};         // error: index 2 is outside
	int moving[2] = {[n] = 1};          // error: must be a constant
	Pair p = {.c = 1};                  // error: no member named 'c'
	Pair q = {[0] = 1};                 // error: needs an array
	Pair r = {.a.x = 1};                // error: needs a struct or a union
	Pair s = 1;                         // error: cannot initialise 'Pair' with 'int'
	float4 v = {1, 2};                  // error: needs 4 components
	float4 w = (float4)(v.xy, 1, 2, 3); // error: needs 4 components
	float4 x = (float4)((int2)(1), 2, 3); // error: a vector of float
	static int kept = n;                // error: known at compile time
	sampler_t sampler = n;              // error: must be a constant
	int *pointer = 1;                   // error: without a cast
	float4 zero = {0}, braced = {{1}, v.xyz};
	int none = {}, list[] = {};
}
