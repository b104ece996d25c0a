// Package order starts commands in the order that their queues and wait lists give.
//
// A failure spreads to the commands whose wait lists hold the failed one. Along a
// queue it spreads only to those that were enqueued before the host learned of it.
// So a read behind a failed launch never gives stale data in silence, the queue
// works again afterwards, and neither depends on timing.
package order
