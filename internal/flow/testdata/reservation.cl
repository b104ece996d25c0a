#define KERNEL(name) kernel void name(global int *data, write_only pipe int p, write_only pipe int q, int n)
#define RESERVE(count) reserve_id_t r = reserve_write_pipe(p, count)
#define VALID is_valid_reserve_id(r)
#define WRITE write_pipe(p, r, 0, data)
#define COMMIT commit_write_pipe(p, r)

kernel void consumer(global float *out, read_only pipe float in) {
    reserve_id_t id;
    id = reserve_read_pipe(in, 1);
    float packet;
    if (is_valid_reserve_id(id)) {
        if (read_pipe(in, id, 0, &packet) != 0)
            return; // pipe-uncommitted: 'id' can be left
        commit_read_pipe(in, id);
    }
    out[get_global_id(0)] = packet; // uninitialized: 'packet' may be
}

KERNEL(no_commit) { RESERVE(1); if (VALID) WRITE; } // pipe-uncommitted: can be left
KERNEL(on_success) { RESERVE(1); if (VALID && WRITE == 0) COMMIT; } // pipe-uncommitted: can be left
KERNEL(dropped) { reserve_write_pipe(p, 1); } // pipe-uncommitted: dropped
KERNEL(replaced) { RESERVE(1); r = reserve_write_pipe(p, 1); if (VALID) COMMIT; } // pipe-uncommitted: can be left
KERNEL(continues) { while (n--) { RESERVE(1); if (!VALID) break; if (WRITE) continue; COMMIT; } } // pipe-uncommitted: can be left
KERNEL(jumps_over) { RESERVE(1); if (!VALID) return; if (WRITE) goto end; COMMIT; end:; } // pipe-uncommitted: can be left
KERNEL(in_branch) { reserve_id_t r; if (n) { r = reserve_write_pipe(p, 1); if (VALID) WRITE; } } // pipe-uncommitted: never
KERNEL(kept_test) { RESERVE(1); bool ok = VALID; if (ok) WRITE; } // pipe-uncommitted: can be left
KERNEL(unchecked) { RESERVE(1); WRITE; COMMIT; } // pipe-unchecked: without a test
KERNEL(inverted) { RESERVE(1); if (!VALID) WRITE; else COMMIT; } // pipe-unchecked: found it invalid
KERNEL(commit_outside) { RESERVE(1); if (VALID) COMMIT; else COMMIT; } // pipe-unchecked: found it invalid
KERNEL(late_write) { RESERVE(1); if (VALID) { COMMIT; WRITE; } } // pipe-use-after-commit: after its commit
KERNEL(twice) { RESERVE(1); if (VALID) COMMIT; if (VALID) COMMIT; } // pipe-use-after-commit: after its commit
KERNEL(each_round) { RESERVE(n); if (VALID) do { WRITE; COMMIT; } while (n--); } // pipe-use-after-commit: every round
KERNEL(other_pipe) { RESERVE(1); if (VALID) { write_pipe(q, r, 0, data); COMMIT; } } // pipe-mismatch: pipe 'p', not in 'q'
KERNEL(other_scope) { reserve_id_t r = work_group_reserve_write_pipe(p, 1); if (VALID) COMMIT; } // pipe-mismatch: made by work_group
KERNEL(outside) { RESERVE(2); if (VALID) { write_pipe(p, r, 2, data); COMMIT; } } // pipe-index: index 2
KERNEL(unset) { reserve_id_t r; if (VALID) COMMIT; } // uninitialized: 'r'

void finish(write_only pipe int p, reserve_id_t r) { if (VALID) COMMIT; }
reserve_id_t start(write_only pipe int p) { RESERVE(1); return r; }

KERNEL(plain) { RESERVE(2); if (VALID) { write_pipe(p, r, 1, data); COMMIT; } }
KERNEL(early_return) { RESERVE(1); if (VALID == false) return; WRITE; COMMIT; }
KERNEL(tested_twice) { RESERVE(1); if (VALID) WRITE; if (VALID != 0) COMMIT; }
KERNEL(kept) { RESERVE(1); const int ok = VALID; if (ok && n) WRITE; if (ok) COMMIT; }
KERNEL(kept_later) { RESERVE(1); bool ok; ok = VALID; if (ok) COMMIT; }
KERNEL(kept_with_more) { RESERVE(1); bool ok = VALID && n; if (ok) COMMIT; }
KERNEL(chosen) { RESERVE(1); VALID ? COMMIT : (void)0; }
KERNEL(retry_do) { reserve_id_t r; do r = reserve_write_pipe(p, 1); while (!VALID); WRITE; COMMIT; }
KERNEL(retry_while) { RESERVE(1); while (!VALID) r = reserve_write_pipe(p, 1); WRITE; COMMIT; }
KERNEL(retry_inline) { reserve_id_t r; while (!is_valid_reserve_id(r = reserve_write_pipe(p, 1))); WRITE; COMMIT; }
KERNEL(retry_null) { reserve_id_t r = CLK_NULL_RESERVE_ID; while (!VALID) r = reserve_write_pipe(p, 1); WRITE; COMMIT; }
KERNEL(retry_goto) { reserve_id_t r; again: r = reserve_write_pipe(p, 1); if (!VALID) goto again; WRITE; COMMIT; }
KERNEL(until_full) { for (RESERVE(1); VALID; r = reserve_write_pipe(p, 1)) { WRITE; COMMIT; } }
KERNEL(every_round) { reserve_id_t r; while (n--) { r = reserve_write_pipe(p, 1); if (!VALID) continue; WRITE; COMMIT; } }
KERNEL(last_round) { RESERVE(n); if (VALID) for (int i = 0; i < n; i++) { WRITE; if (i == n - 1) COMMIT; } }
KERNEL(passed_on) { RESERVE(1); finish(p, r); }
KERNEL(received) { reserve_id_t r = start(p); if (VALID) COMMIT; }
KERNEL(either_size) {
    reserve_id_t r;
    if (n) r = reserve_write_pipe(p, 4); else r = reserve_write_pipe(p, 1);
    if (VALID) { if (n) write_pipe(p, r, 3, data); COMMIT; }
}
KERNEL(by_leader) {
    local reserve_id_t r;
    if (get_local_id(0) == 0) r = reserve_write_pipe(p, get_local_size(0));
    barrier(CLK_LOCAL_MEM_FENCE);
    if (VALID) write_pipe(p, r, get_local_id(0), data);
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (get_local_id(0) == 0 && VALID) COMMIT;
}
