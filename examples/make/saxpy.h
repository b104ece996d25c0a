/* Shared by the host and the kernel. */
#define GROUP_SIZE 4
