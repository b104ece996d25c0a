// options: -cl-std=CL2.0
#include "../check.h"

typedef int (^Getter)(int);
const Getter doubled = (Getter) ^ (int x) { return 2 * x; };

TEST(arrays_are_copied_when_the_literal_is_evaluated) {
	int list[3] = {one, 2, 3};
	Getter element = ^(int i) { return ^{ return list[i] + (int)sizeof list; }(); };
	Getter copy = element, second = copy;
	list[0] = 50;
	CHECK(element(zero) == 13 && second(2) == 15);
	CHECK(doubled(list[zero]) == 100);
}
