/** The channel {@code whatsapp}: one business number on Meta's Cloud API. */
@NullMarked
package dev.laneway.plugins.whatsapp;

import org.jspecify.annotations.NullMarked;
