// What no kernel reaches need not be defined.
int missing(void);
extern constant int absent;
int unreached(void) { return missing() + absent + unreached(); }

kernel void quiet(global int *out) {
	*out = sizeof missing() + (0 ? missing() : 1);
	if (0)
		missing();
}

int wanted(void);
extern constant int needed;
kernel void loud(global int *out) {
	out[0] = wanted();   // error: the function 'wanted' is used but never defined
	out[1] = needed;     // error: the variable 'needed' is used but never defined
}
