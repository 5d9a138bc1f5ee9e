package dev.laneway.core.internal.admission;

import dev.laneway.core.internal.extension.PluginCommands;
import dev.laneway.core.internal.question.Questions;
import jakarta.inject.Inject;
import jakarta.inject.Provider;

/** What chat commands need of the node. */
public record CommandServices(Provider<MaxCap> maxCap, Questions questions, PluginCommands plugins) {
    @Inject
    public CommandServices {}
}
