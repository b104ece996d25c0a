// options: -Werror=division-by-zero
#define QUIETLY(...) _Pragma("clang diagnostic push") _Pragma("clang diagnostic ignored \"-Wmultichar\"") __VA_ARGS__ _Pragma("clang diagnostic pop")

kernel void regions(global int *p) {
	p[0] = 'ab'; // warning: more than one character
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wmultichar"
#pragma clang diagnostic ignored "-Wonly-in-another-compiler"
	p[1] = 'ab';
#pragma clang diagnostic pop
	p[2] = 'ab'; // warning: more than one character
	QUIETLY(p[3] = 'ab';)
	p[4] = 'ab'; // warning: more than one character
#pragma GCC diagnostic warning "-Wdivision-by-zero"
	p[5] /= 0; // warning: zero
}

/* These are found only when the whole file has been read. */
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wreturn-type"
int quiet(void) {}
#pragma clang diagnostic pop
int loud(void) {} // warning: value

void before(void) { int idle; }
#pragma clang diagnostic warning "-Wunused-variable"
void after(void) { int idle; } // warning: idle

#pragma clang diagnostic pop // warning: no matching push
#pragma clang diagnostic ignored format // warning: needs a warning's option
#pragma clang diagnostic hush // warning: not understood
