struct pair { int a, b; };
int fill(int *p) { return *p = 1; }

int never(void) { int x; return x; } // uninitialized: 'x' is read before
int once(void) { int x; int y = x; return x + y; } // uninitialized: 'x' is read before
int compound(void) { int x; x += 1; return x; } // uninitialized: 'x'
int increment(void) { int x; x++; return 0; } // uninitialized: 'x'
void pointer(void) { int *p; *p = 1; } // uninitialized: 'p'
void subscript(global int *out) { int i; out[i] = 1; } // uninitialized: 'i'
int member(void) { struct pair p; return p.a; } // uninitialized: 'p'
int in_other_arm(int c) { int x; if (c) x = 1; else return x; return 0; } // uninitialized: 'x' is read before
int in_other_case(int c) { int x; switch (c) { case 0: x = 1; break; case 1: return x; } return 0; } // uninitialized: 'x'
int captured(void) { int x; return ^{ return x; }(); } // uninitialized: 'x'
void packet(write_only pipe int p) { int x; write_pipe(p, &x); } // uninitialized: 'x'
int one_arm(int c) { int x; if (c) x = 1; return x; } // uninitialized: 'x' may be
int past_branch(int c, int d) { int x; if (c) x = 1; if (d) d++; return x + d; } // uninitialized: 'x' may be
int sum(int n) { int s; for (int i = 0; i < n; i++) s += i; return s; } // uninitialized: 's'
int first_round(int n) { int s, t = 0; while (n--) { t += s; s = n; } return t; } // uninitialized: 's'
int nested_sum(int n) { int s; while (n--) for (int i = 0; i < n; i++) if (i & 1) s = s + i; return s; } // uninitialized: 's'

int both_arms(int c) { int x; if (c) x = 1; else x = 2; return x; }
int same_condition(int c) { int x; if (c) x = 1; if (c) return x; return 0; }
int same_operand(int c) { int x; if (c) x = 1; return c && x; }
int same_choice(int c) { int x; if (c) x = 1; return c ? x : 0; }
int opposite(int c) { int x; if (c) x = 1; if (!c) x = 2; return x; }
int guarded(int c) { int x; if (c) x = 1; if (!c) return 0; return x; }
int chain(int c) { int x; if (c == 0) x = 1; else if (c == 1) x = 2; return x; }
int cases(int c) { int x; switch (c & 1) { case 0: x = 1; break; case 1: x = 2; } return x; }
int by_address(int c) { int x; if (c && fill(&x)) return x; return 0; }
int filled(void) { int x; x = both_arms(x); return x; }
int by_parts(void) { struct pair p; int4 v; p.a = 1; v.x = 2; return p.a + v.x; }
int unevaluated(void) { int x; (void)x; return sizeof x; }
int dead(void) { int x; if (0) return x; if (1) x = 1; return x; }
int earlier_round(int n) { int last, s = 0; for (int i = 0; i < n; i++) { if (i) s += last; last = i; } return s; }
int after_continue(int n) { int last, s = 0; for (int i = 0; i < n; i++) { if (!i) { last = 0; continue; } s += last; } return s; }
int first_sets(int n) { int x, s = 0; for (int i = 0; i < n; i++) { if (!i) x = 1; s += x; } return s; }
int inner_skipped(int n) { int x, s = 0; for (int i = 0; i < n; i++) { for (int j = 0; j < i; j++) s += x; x = i; } return s; }
int search(int n) { int x; for (int i = 0; i < n; i++) if (i * i > n) { x = i; break; } return x; }
int later_round(int n) { int x; for (int i = 0;; i++) { if (i > n) break; x = i; } return x; }
int backward(int n) { int x; goto set; use: return x; set: x = n; goto use; }
int expression(int n) { int x; return ({ x = n; 1; }) + x; }
