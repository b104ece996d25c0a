int next(void);
void ranges(void) {
	int backwards[4] = { [2 ... 1] = 1 }; // error: is empty
	int beyond[4] = { [2 ... 4] = 1 }; // error: ends outside
	int effects[4] = { [0 ... 3] = next() }; // error: cannot have calls
	int elided[2][2] = { [0 ... 1] = 1, 2 }; // error: whole element
}
