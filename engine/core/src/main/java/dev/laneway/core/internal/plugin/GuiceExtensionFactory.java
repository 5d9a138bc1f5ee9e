package dev.laneway.core.internal.plugin;

import com.google.common.base.Suppliers;
import com.google.common.base.Throwables;
import com.google.inject.CreationException;
import com.google.inject.Injector;
import com.google.inject.ProvisionException;
import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.laneway.sdk.PluginConfig;
import dev.laneway.sdk.StateDirectory;
import jakarta.inject.Inject;
import jakarta.inject.Provider;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.pf4j.ExtensionFactory;
import org.pf4j.PluginRuntimeException;

/**
 * Builds the extension of one instance.
 *
 * @param parent knows the state directory. It is a root injector, since a child of the host's would keep the plugin's
 *     class loader alive; and it is made only for a constructor that needs it, since that takes a while
 */
record GuiceExtensionFactory(Supplier<Injector> parent, Config settings) implements ExtensionFactory {
    static final ExtensionFactory UNCONFIGURED = new GuiceExtensionFactory(Injectors::create, ConfigFactory.empty());

    static Supplier<Injector> parent(Provider<Path> stateDirectory) {
        return Suppliers.memoize(() -> Injectors.create(binder ->
                binder.bind(Path.class).annotatedWith(StateDirectory.class).toProvider(stateDirectory)));
    }

    /** Throws what the constructor threw, if that is unchecked. */
    @Override
    public <T> T create(Class<T> type) {
        try {
            return prepare(type).call();
        } catch (Exception failure) {
            boolean wrapped = failure instanceof ProvisionException || failure instanceof InvocationTargetException;
            Throwable thrown = wrapped ? Objects.requireNonNullElse(failure.getCause(), failure) : failure;
            Throwables.throwIfUnchecked(thrown);
            throw new PluginRuntimeException(thrown);
        }
    }

    /** Links the class and checks its constructor, without running it, and returns the way to build it. */
    <T> Callable<T> prepare(Class<T> type) {
        try {
            if (Stream.of(type.getDeclaredConstructors()).noneMatch(it -> it.isAnnotationPresent(Inject.class))) {
                Constructor<T> plain = type.getDeclaredConstructor();
                plain.setAccessible(true);
                return plain::newInstance;
            }
            Injector injector = parent.get().createChildInjector(binder -> {
                binder.bind(Config.class).annotatedWith(PluginConfig.class).toInstance(settings);
                binder.bind(type);
            });
            return () -> injector.getInstance(type);
        } catch (NoSuchMethodException none) {
            throw new PluginRuntimeException(
                    type.getName() + " needs a constructor with no arguments, or one marked @jakarta.inject.Inject");
        } catch (CreationException unsatisfied) {
            String why = unsatisfied.getErrorMessages().iterator().next().getMessage();
            throw new PluginRuntimeException(type.getName() + " cannot be injected: "
                    + why.lines().findFirst().orElse("")
                    + " A constructor may ask for @PluginConfig Config and @StateDirectory Path.");
        }
    }
}
