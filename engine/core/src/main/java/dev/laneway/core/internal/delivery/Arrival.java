package dev.laneway.core.internal.delivery;

/**
 * Says that a reply is in the outbox and that its account's node has yet to take it up. It is stored with the reply, in a
 * cluster alone.
 *
 * @param run the number of the run whose preview it replaces; zero if it is no run's
 */
record Arrival(long number, long run, int part) {}
