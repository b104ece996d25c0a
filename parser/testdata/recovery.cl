// Each mistake gives one message, and what follows is still checked.
struct Open {
	int a                               // error: expected ';'
	int b;
};

int sum(int a, int b) { return a + b; }

kernel void k(global int *out, struct Open o) {
	int n = (1 + 2;                     // error: expected ')'
	out[n] = sum(1, ;                   // error: expected an expression
	int list[2] = {1, ), 3};            // error: expected an expression
	for (int i = 0; i < 2 i++) {        // error: expected ';'
		out[i] = 1;
	}
	for (int i = 0 i < 2; i++)          // error: expected ';'
		out[i] = 1;
	if (n n)                            // error: expected ')'
		out[0] = 1;
	else
		out[0] = 2;
	n++; else out[0] = 3;                // error: follows no 'if'
	flaot *p = 0, q = 1;                // error: did you mean 'float'
	*p = q + list[0] + o.b;
	out[1] = unknown + unknown;         // error: undeclared identifier
	out[2] = unknown;
	if (n) int x = 1;                   // error: put it in braces
	asm("nop" : n);                     // error: expected a string
	register int fast;                  // error: no storage class 'register'
	_Complex float z;                   // error: not supported
}

void broken(int a,, int b) {            // error: expected a type
	a = b;
}
}                                       // error: closes nothing
kernal void typo(void) {}               // error: did you mean 'kernel'
void last(void) { undefined(); }        // error: undeclared function
