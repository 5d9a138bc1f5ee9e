/** Calls a language model: adapts to its server, retries, and says in plain words why a call failed. */
@NullMarked
package dev.laneway.plugins.llm.model;

import org.jspecify.annotations.NullMarked;
