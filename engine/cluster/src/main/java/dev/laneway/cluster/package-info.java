/**
 * Several engines as one, on Pekko Cluster Sharding and the membership table of a PostgreSQL store.
 *
 * <p>Pekko decides who is a member and where each unit lives. The table tells a new node where the members are, holds
 * the certificates that they trust, and has the last word: a node without a row can claim nothing.
 */
@NullMarked
package dev.laneway.cluster;

import org.jspecify.annotations.NullMarked;
