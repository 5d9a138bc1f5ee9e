/** The Slack channel: events come over Socket Mode, and replies go through the Web API. */
@NullMarked
package dev.laneway.plugins.slack;

import org.jspecify.annotations.NullMarked;
