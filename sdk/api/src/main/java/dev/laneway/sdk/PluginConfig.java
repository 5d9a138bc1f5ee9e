package dev.laneway.sdk;

import com.typesafe.config.Config;
import jakarta.inject.Qualifier;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the {@link Config} that an extension receives: its own subtree, with the defaults filled in. That is
 * {@code channels.<id>} for a channel, {@code runtimes.<id>} for a runtime and {@code plugins.<id>} for the others.
 *
 * <p>A channel is built once for each of its accounts and a runtime once for each agent, with that one's settings laid
 * over the section. A reload builds another when the subtree has changed. A runtime that starts something ahead of its
 * first turn should do so only if its key {@code preload} is true: for a named agent that key is false by default.
 *
 * <p>A plugin declares its keys in the {@code reference.conf} of its jar, under the same path. A key's default gives
 * its type, {@code null} declares text with no default, and the key {@code "*"} stands for any name. A list that holds one
 * section declares a list of such sections, empty by default. Any other list may mix texts and sections, and the plugin
 * checks the keys of those sections itself. Any other key in the operator's file stops the start.
 */
@Qualifier
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.PARAMETER)
public @interface PluginConfig {}
