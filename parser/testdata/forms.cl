// Odd forms that are all valid.
#define HOLDS(e) _Static_assert(e, #e)
typedef struct { float f; float4 v; } Holder;
typedef int Row[3], (*RowPointer)[3], Function(int);
Function declared;
int (parenthesized)(int (x)), *(*returns_rows(void))[2];
unsigned long int typedef long Mixed;
void arrays(int a[static 2], int b[const], int c[][3], int[], int *);
;
HOLDS(1 + 2 * 3 << 1 == 14 && (1 | 2 ^ 3 & 4) == 3 && 8 - 2 - 1 == 5);
HOLDS((0 ? 1 : 0 ? 2 : 3) == 3 && - -1 == 1 && !!5 == 1 && sizeof(int) * 2 == 8);
HOLDS((int2)(1, 2).y == 2 && (int2)((int)1.5f, (char)2).x == 1 && ((int4)(int)2.5f).w == 2);

int declared(int x) { return (declared == 0 ? 0 : 0), x; } // error: no function pointers

kernel void k(global int *out, global Holder *h) <%
	h->v = (float4)(*h).f + (float4)(h)->f;
	__extension__ typeof(*out) copy = __extension__ (min)(1, 0<:out:>);
	switch (copy)
	case 0:
	default:
		do
#pragma unroll 2
			for (;;) break;
		while (0);
	__attribute__((opencl_unroll_hint(2))) while (copy--) __attribute__((fallthrough));
	if (copy) here: copy++; else there: ;
	goto end;
end:
%>
