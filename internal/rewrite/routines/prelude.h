// What every routine may use. README.md lists the macros that come before it.

#define PASTE_(a, b) a##b
#define PASTE(a, b) PASTE_(a, b)

// Orders a work-item's accesses to global memory for the whole device.
#if PORTABLE
void oclcc_device_fence(void);
#elif DEVICE_FENCES
#define oclcc_device_fence() atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acq_rel, memory_scope_device)
#else
#define oclcc_device_fence() mem_fence(CLK_GLOBAL_MEM_FENCE)
#endif

