int __attribute__((overloadable)) kind(int x);
int __attribute__((overloadable)) kind(float x);

int f(int n, float x) {
	int n;                        // error: redefinition of 'n'
	break;                        // error: not in a loop or a switch
	case 1:;                      // error: not in a switch
	switch (x) {}                 // error: needs an integer
	switch (n) {
	case 1 ... 3:
		continue;                 // error: not in a loop
	case 2:                       // error: already has this label
	case n:                       // error: must be a constant
	default:
	default:;                     // error: already has this label
	}
again:
again:                            // error: redefinition of the label
	goto nowhere;                 // error: undeclared label
	goto inside;                  // error: into a statement expression
	n = ({ inside: 1; });
	kind(1L);                     // error: ambiguous
	kind((int2)(1));              // error: no form of 'kind'
	f(1);                         // error: too few arguments
	return;                       // error: must return a value
}

void g(void) { return 1; }        // error: returns void
