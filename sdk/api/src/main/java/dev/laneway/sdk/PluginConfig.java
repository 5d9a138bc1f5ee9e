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
