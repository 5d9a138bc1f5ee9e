package dev.laneway.core.internal.plugin;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import dev.laneway.core.internal.config.ReadFailure;
import dev.laneway.sdk.SetupException;
import java.util.concurrent.ExecutionException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.pf4j.PluginRuntimeException;

/** Says in one line what a plugin's failure means. */
final class Failures {
    private static final Pattern CLASS_VERSION = Pattern.compile("^(\\S+) .*class file version (\\d+)");
    private static final int CLASS_VERSION_OF_JAVA_0 = 44;

    private Failures() {}

    /** Why an instance was not built, with the place in the configuration if that is at fault. */
    static String explain(ExtensionInstance instance, ExecutionException failure, Config config) {
        String group = instance.type().kind().group();
        String section = instance.id();
        if (failure.getCause() instanceof ConfigException misread) {
            return String.valueOf(
                    ReadFailure.explain(misread, config, group, section).getMessage());
        }
        if (failure.getCause() instanceof SetupException setup) {
            return String.valueOf(
                    ReadFailure.explain(setup, config, group, section).getMessage());
        }
        return instance.key() + " failed to start: " + TimedCall.describe(failure);
    }

    static String describe(Throwable failure) {
        String message = String.valueOf(failure.getMessage());
        Matcher version = CLASS_VERSION.matcher(message);
        Throwable cause = failure.getCause();
        if (failure instanceof PluginRuntimeException && cause != null) {
            return describe(cause);
        }
        if (failure instanceof PluginRuntimeException
                || failure instanceof SetupException
                || failure instanceof ConfigException) {
            return message;
        }
        if (failure instanceof UnsupportedClassVersionError && version.find()) {
            return "the class %s needs Java %d (class version %s), and this is Java %d; compile with --release 21"
                    .formatted(
                            version.group(1).replace('/', '.'),
                            Integer.parseInt(version.group(2)) - CLASS_VERSION_OF_JAVA_0,
                            version.group(2),
                            Runtime.version().feature());
        }
        if (failure instanceof NoClassDefFoundError && cause instanceof ClassNotFoundException) {
            return "the class " + message.replace('/', '.')
                    + " is missing; a plugin's jar must hold every library that it uses";
        }
        if (failure instanceof IncompatibleClassChangeError) {
            return "it was built against another version of a library, or of the SDK than " + JarManager.SDK_VERSION
                    + ": " + failure;
        }
        if (failure instanceof ExceptionInInitializerError && cause != null) {
            return "a static initializer failed: " + describe(cause);
        }
        return failure.toString();
    }
}
