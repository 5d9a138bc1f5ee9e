/** A team's own gateway: the engine, the bundled plugins and the server, with its own policy. */
@NullMarked
package dev.laneway.examples.team;

import org.jspecify.annotations.NullMarked;
