package ${package};

import com.typesafe.config.Config;
import dev.laneway.sdk.*;
import dev.laneway.sdk.command.Command;
import jakarta.inject.Inject;

/** Answers {@code /${artifactId}} at once, without the agent. */
public final class Greeting implements Command {
    private final String greeting;

    @Inject
    Greeting(@PluginConfig Config config) {
        greeting = config.getString("greeting");
    }

    @Override
    public String help() {
        return "Be greeted";
    }

    /** Without this method, only admins may use the command. */
    @Override
    public boolean isForAdmins() {
        return false;
    }

    @Override
    public String run(Caller caller, String arguments) {
        return greeting + (caller.isAdmin() ? " You are an admin." : " You are not an admin.");
    }
}
