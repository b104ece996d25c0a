/* Keeps Go's runtime from changing how the host process behaves. */
#ifndef OCLCC_HOST_H
#define OCLCC_HOST_H

#include <signal.h>
#include <stdbool.h>

/* Undoes, once, what Go changed as it started. wait returns when that start is over. */
void restoreHost(void (*wait)(void));

/* The thread's signal mask, and the host's own if the thread is inside Go. */
struct signal_state {
  sigset_t mask, host_mask;
  bool is_hosts;
};

/* Holds the host's signals back: its handlers would overflow a goroutine's small stack. */
struct signal_state enterGo(void);
/* Lets them in again, while a call from Go to the driver runs on the thread's own stack. Go's threads take none. */
struct signal_state leaveGo(void);
void restoreSignals(const struct signal_state *was);

#endif
