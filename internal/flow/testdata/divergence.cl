#define KERNEL(name) kernel void name(global int *data, write_only pipe int p, int n)
#define ID get_local_id(0)
#define WAIT barrier(CLK_LOCAL_MEM_FENCE)

void helper(void) { WAIT; }

KERNEL(direct) { if (ID < n) { WAIT; WAIT; } } // divergent-barrier: work-group must call barrier
KERNEL(by_variable) { int i = get_global_id(0), j = 2 * i + 1; if (j > n) WAIT; } // divergent-barrier: barrier
KERNEL(by_load) { if (data[ID]) {} else WAIT; } // divergent-barrier: barrier
KERNEL(by_flag) { int f = 0; if (ID == 0) f = 1; if (f) WAIT; } // divergent-barrier: barrier
KERNEL(by_atomic) { switch (atomic_inc(data)) { case 0: WAIT; } } // divergent-barrier: barrier
KERNEL(after_return) { if (ID >= n) return; WAIT; } // divergent-barrier: barrier
KERNEL(after_continue) { while (n--) { if (data[ID]) continue; WAIT; } } // divergent-barrier: barrier
KERNEL(in_loop) { for (int i = 0; i < ID; i++) WAIT; } // divergent-barrier: barrier
KERNEL(in_operand) { data[0] = ID && work_group_any(n); } // divergent-barrier: work_group_any
KERNEL(in_helper) { if (ID) helper(); } // divergent-barrier: must call helper
KERNEL(by_sub_group) { if (get_sub_group_id()) WAIT; } // divergent-barrier: work-group
KERNEL(by_lane) { if (get_sub_group_local_id() < 4) sub_group_barrier(0); } // divergent-barrier: sub-group
KERNEL(reservation) {
    if (ID < n) {
        reserve_id_t r = work_group_reserve_write_pipe(p, n); // divergent-barrier: work_group_reserve_write_pipe
        if (is_valid_reserve_id(r)) work_group_commit_write_pipe(p, r);
    }
}

KERNEL(after_branch) { if (ID < n) data[ID] = 1; WAIT; }
KERNEL(after_loop) { for (int i = ID; i < n; i++) if (data[i]) break; WAIT; }
KERNEL(after_switch) { while (n--) { switch (ID) { case 0: break; } WAIT; } }
KERNEL(by_argument) { if (n && data[get_group_id(0)]) WAIT; }
KERNEL(by_vote) { while (work_group_any(data[ID])) WAIT; }
KERNEL(by_local) { local int s; if (ID == 0) s = data[ID]; WAIT; if (s) WAIT; }
KERNEL(reused) { int i; for (i = ID; i < n; i++) data[i] = 0; for (i = 0; i < n; i++) WAIT; }
KERNEL(group_number) { if (get_global_id(0) / get_local_size(0) < n || get_global_id(0) - ID < n) WAIT; }
KERNEL(whole_groups) { if (get_global_id(0) < n / 64 * 64) WAIT; }
KERNEL(whole_sub_groups) { if (get_sub_group_id() == 0 || ID < 32) sub_group_barrier(0); }
__attribute__((reqd_work_group_size(64, 1, 1))) KERNEL(flat) { if (get_global_id(1) < n) WAIT; }
KERNEL(group_reservation) {
    reserve_id_t r = work_group_reserve_write_pipe(p, get_local_size(0));
    if (!is_valid_reserve_id(r)) return;
    write_pipe(p, r, ID, data);
    work_group_commit_write_pipe(p, r);
}

void defined_later(void), defined_last(void);
void before_its_callee(void) { defined_later(); }
kernel void reaches_a_later_barrier(void)
{
	if (get_local_id(0) == 0)
		before_its_callee(); // divergent-barrier: must call before_its_callee
}
void defined_later(void) { defined_last(); }
void defined_last(void) { barrier(CLK_LOCAL_MEM_FENCE); }
