/** A strict Slack on loopback, written from the documents of its Web API, Events API and Socket Mode. */
package dev.laneway.plugins.slack.fake;
