package dev.laneway.plugins.llm;

import dev.laneway.plugins.llm.fake.Protocol;
import dev.laneway.plugins.llm.fake.ScriptedModel;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs each test of a subclass once for each provider. */
@ParameterizedClass
@EnumSource(
        value = Protocol.class,
        names = {"OPENAI", "ANTHROPIC"})
abstract class BothProviders {
    @RegisterExtension
    final Rig rig = new Rig();

    final ScriptedModel model = rig.model;

    @Parameter
    Protocol protocol;

    @BeforeEach
    void chooseProvider() {
        rig.set("provider", protocol.provider());
    }
}
