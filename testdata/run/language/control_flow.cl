// options: -cl-std=CL1.2
// options: -g -cl-opt-disable
// wrong on rusticl as source: a switch jumps into a loop
#include "../check.h"

/* A loop that is entered in the middle, and whose head is first reached from below. */
int copy_count(int n)
{
	int moved = 0, extra = 100;
	switch (n & 3) {
		do {
			extra++;
		case 0: moved++;
		case 3: moved++;
		case 2: moved++;
		case 1: moved++;
		} while ((n -= 4) > 0);
	}
	return moved * 1000 + extra;
}

/* The definition comes after its use in the text, but dominates it. */
int backwards(int n)
{
	int value;
	goto set;
use:
	return value + 1;
set:
	value = n * 2;
	goto use;
}

int into_loop(int n)
{
	int sum = 0, step = 1;
	if (n > 2)
		goto middle;
	for (; n < 6; n++) {
		step *= 2;
middle:
		sum += step;
	}
	return sum;
}

int past_declaration(int n)
{
	switch (n) {
		int hidden;
	case 0:;
		int passed = 5;
		return passed;
	case 1:
		hidden = 7;
		return hidden;
	default:
		return -1;
	case 2:
	case 3:;
	}
	return 9;
}

/* The two phis at the loop's head refer to each other. */
int swapped(int a, int b, int n)
{
	while (n--) {
		int t = a;
		a = b;
		b = t;
	}
	return a * 10 + b;
}

int wide_switch(long key)
{
	switch (key) {
	case 1: return 1;
	case 0x100000001: return 2;
	case -1: return 3;
	case 0xffffffff: return 4;
	}
	return 0;
}

int search(int limit)
{
	int found = 0, untouched = limit + 1;
	for (int i = 0;; i++) {
		for (int j = 0; j < i; j++) {
			if (j & 1)
				continue;
			switch (i + j) {
			case 3: continue;
			case 5: break;
			default: found++;
			}
			if (found == limit)
				return i * 100 + untouched;
		}
	}
}

TEST(jumps)
{
	CHECK(copy_count(one) == 1100 && copy_count(7 * one) == 7101 && copy_count(12 * one) == 12102);
	CHECK(backwards(one) == 3);
	CHECK(into_loop(4 * one) == 3 && into_loop(2 * one) == 30);
	CHECK(past_declaration(zero) == 5 && past_declaration(one) == 7 && past_declaration(2 * one) == 9 && past_declaration(-one) == -1);
	CHECK(swapped(1, 2, 3 * one) == 21 && swapped(1, 2, 4 * one) == 12);
	CHECK(wide_switch(one) == 1 && wide_switch(0x100000000 + one) == 2 && wide_switch(-one) == 3 && wide_switch((uint)-one) == 4);
	CHECK(search(3 * one) == 404);

	int n = 0;
	CHECK(!(zero && n++) && (one || n++) && n == 0);
	CHECK((zero || ++n) + (one && ++n) == 2 && n == 2);
	CHECK((one ? n++ : n--) == 2 && n == 3);
	CHECK((n++ == 3 && n == 4) && (n-- == 0 || n == 3) && !(zero && one / zero));
	int old = n++;
	CHECK((zero ? n : old) == 3);
	do {
		if (one)
			continue;
		n = 0;
	} while (0);
	CHECK(n == 4);
	n = ({ int t = n; while (t < 9) t += 2; t; }) + 1;
	CHECK(n == 11);

	int sum = 0;
#pragma unroll
	for (int i = 0; i < 4; i++) {
		if (i == one)
			continue;
		sum += i;
	}
#pragma unroll 2
	while (one)
		break;
#pragma unroll 1
	for (;;)
		if (++sum > 7)
			goto done;
done:
	CHECK(sum == 8);
	return;
	CHECK(convert_uchar_sat(n) == 99);
}
