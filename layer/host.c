//go:build linux

#include "host.h"

#include <stdatomic.h>
#include <stddef.h>
#include <sys/resource.h>

static struct sigaction host_actions[NSIG];
static struct rlimit host_files;
static struct signal_state before_start;
static _Thread_local sigset_t host_mask;
static _Thread_local bool is_hosts;

static struct signal_state setMask(int how, const sigset_t *mask) {
  struct signal_state was = {.host_mask = host_mask, .is_hosts = is_hosts};
  pthread_sigmask(how, mask, &was.mask);
  return was;
}

struct signal_state enterGo(void) {
  /* Faults are not held back, and Go interrupts its own goroutines with SIGURG. */
  static const int passed[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGURG};
  sigset_t held;
  sigfillset(&held);
  for (size_t i = 0; i < sizeof passed / sizeof *passed; i++) sigdelset(&held, passed[i]);
  struct signal_state was = setMask(SIG_BLOCK, &held);
  host_mask = was.mask;
  is_hosts = true;
  return was;
}

struct signal_state leaveGo(void) { return setMask(SIG_SETMASK, is_hosts ? &host_mask : NULL); }

void restoreSignals(const struct signal_state *was) {
  host_mask = was->host_mask;
  is_hosts = was->is_hosts;
  pthread_sigmask(SIG_SETMASK, &was->mask, NULL);
}

/* This runs before Go's constructor. Go's threads inherit the mask, so they never take the host's signals. */
__attribute__((constructor(101))) static void rememberHost(void) {
  for (int signal = 1; signal < NSIG; signal++) sigaction(signal, NULL, &host_actions[signal]);
  getrlimit(RLIMIT_NOFILE, &host_files);
  before_start = enterGo();
}

void restoreHost(void (*wait)(void)) {
  static atomic_flag restored = ATOMIC_FLAG_INIT;
  if (atomic_flag_test_and_set(&restored)) return;
  wait();
  /* Go's handler for SIGURG stays, and passes on to the host's what is not its own. */
  for (int signal = 1; signal < NSIG; signal++)
    if (signal != SIGURG) sigaction(signal, &host_actions[signal], NULL);
  setrlimit(RLIMIT_NOFILE, &host_files);
  restoreSignals(&before_start);
}
