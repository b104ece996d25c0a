// options: -cl-std=CL2.0
void takes(int (^b)(void));          // error: a parameter cannot have type
kernel void k(global int *out, int n, image2d_t i) {
	int list[2];
	int (^one)(int) = ^(int x) { return x + n; };
	int (^unset)(void);              // error: needs an initialiser
	int (^wrong)(void) = one;        // error: cannot initialise
	int (^own)(int) = own;           // error: must be initialised with a block literal
	one = one;                       // error: cannot modify
	^{ n = 1; }();                   // error: cannot modify
	^{ list[0] = 1; }();             // error: cannot modify
	^{ get_image_width(i); }();      // error: cannot capture 'i'
	(n ? one : one)(1);              // error: cannot be chosen at run time
	one();                           // error: it takes 1, not 0
	while (n)
		^{ break; }();               // error: not in a loop
}
