/** Meta's Cloud API on loopback, written from Meta's reference and from the examples in its clients' tests. */
@NullMarked
package dev.laneway.plugins.whatsapp.fake;

import org.jspecify.annotations.NullMarked;
