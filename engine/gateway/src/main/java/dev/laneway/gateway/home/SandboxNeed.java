package dev.laneway.gateway.home;

import com.typesafe.config.Config;
import dev.laneway.core.Laneway;
import dev.laneway.core.Setup;
import dev.laneway.core.api.Reloads;
import dev.laneway.core.config.Section;
import dev.laneway.sdk.SetupException;
import java.util.List;
import java.util.Optional;

/** A gateway that cannot confine its agents' programs serves admins alone. The engine knows whom the channels let in. */
public final class SandboxNeed implements Reloads.Follower {
    private final Setup setup;

    private SandboxNeed(Setup setup) {
        this.setup = setup;
    }

    /**
     * Holds an engine that has only been opened to that rule, now and at each reload.
     *
     * @throws SetupException if it must not start; it is closed then
     */
    public static void enforce(Laneway laneway) {
        try {
            Setup setup = laneway.setup();
            setup.requireSandbox(clients(setup.config()).or(() -> paired(laneway)));
            laneway.reloads().follow(new SandboxNeed(setup));
        } catch (SetupException refusal) {
            laneway.close();
            throw refusal;
        }
    }

    /** A clause that says so, if the gateway has clients besides the admin. */
    public static Optional<String> clients(Config config) {
        Section clients =
                Section.root(config).section("gateway").section("auth").section("clients");
        return clients.keys().stream().findAny().map(any -> "gateway.auth.clients lets in people who are no admins");
    }

    @Override
    public Runnable prepare(Config config) {
        setup.requireSandbox(clients(config));
        return () -> {};
    }

    @Override
    public List<String> keysOfTheStart() {
        return List.of();
    }

    private static Optional<String> paired(Laneway laneway) {
        Section channels = Section.root(laneway.setup().config()).section("channels");
        return laneway.pairing().members().stream()
                .filter(member -> !channels.section(member.channel())
                        .texts("admins")
                        .contains(member.sender().id()))
                .findAny()
                .map(member -> "people who are no admins are paired on " + member.channel());
    }
}
