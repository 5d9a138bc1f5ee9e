/** What an engine needs in order to be one node of several. Like the store's interface, it may change with any release. */
@NullMarked
package dev.laneway.core.cluster;

import org.jspecify.annotations.NullMarked;
