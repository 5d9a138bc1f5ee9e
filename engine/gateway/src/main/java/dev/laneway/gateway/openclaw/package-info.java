/** Translates OpenClaw's configuration into Laneway's. */
@NullMarked
package dev.laneway.gateway.openclaw;

import org.jspecify.annotations.NullMarked;
