package dev.laneway.core.internal.plugin;

import com.google.inject.Guice;
import com.google.inject.Injector;
import com.google.inject.Module;

/** The one place that starts Guice. */
public final class Injectors {
    static {
        // Guice's code generation serves only AOP and uses Unsafe, which newer JDKs warn about. It reads this once.
        System.getProperties().putIfAbsent("guice_bytecode_gen_option", "DISABLED");
    }

    private Injectors() {}

    /** A new root injector. */
    public static Injector create(Module... modules) {
        return Guice.createInjector(modules);
    }
}
