#include "../check.h"

/* A driver must not take these for the C library's, nor two overloads for each other. */
int isdigit(int c) { return c + 1; }
int ffs(int n) { return n + 2; }
int strlen(constant char *s) { return s[0]; }
int __attribute__((overloadable)) which(int n) { return 1; }
int __attribute__((overloadable)) which(uint n) { return 2; }
constant int memcpy = 4, text[] = { 5, 6 };

TEST(names) { CHECK(isdigit(one) == 2 && ffs(one) == 3 && strlen("a") == 'a' && which(one) == 1 && which(1u) == 2 && (&memcpy)[zero] == 4 && text[one] == 6); }
