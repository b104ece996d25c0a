enum side { LEFT, RIGHT };

int empty(void) {} // return-type: without returning
int one_arm(int c) { if (c) return 1; } // return-type: without returning
int after_loop(int c) { while (c) return 1; } // return-type: without returning
int breaks(int c) { for (;;) if (c) break; } // return-type: without returning
int no_default(int c) { switch (c) { case 0: return 1; } } // return-type: without returning
int part_of_enum(enum side s) { switch (s) { case LEFT: return 1; } } // return-type: without returning
int jumps(int c) { if (c) goto end; return 1; end:; } // return-type: without returning

int both_arms(int c) { if (c) return 1; else if (c > 1) return 3; else return 2; }
int forever(int c) { while (1) if (c++) return 1; }
int inner_break(int c) { for (;;) switch (c++) { case 0: break; default: return 1; } }
int body_first(int c) { do return 1; while (c); }
int with_default(int c) { switch (c) { case 0: return 1; default: return 2; } }
int whole_enum(enum side s) { switch (s) { case LEFT: return 1; case RIGHT: return 2; } }
int constant_tag(void) { switch (2) { case 2: return 1; } }
int unreachable(int c) { if (c) return 1; __builtin_unreachable(); }
int backward(int c) { again: if (c++) return 1; goto again; }
