package dev.laneway.plugins.llm;

import dev.laneway.plugins.llm.fake.Protocol;
import dev.laneway.plugins.llm.fake.ScriptedModel;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs each test of a subclass once for each dialect. */
@ParameterizedClass
@EnumSource(Protocol.class)
abstract class EveryDialect {
    @RegisterExtension
    final Rig rig = new Rig();

    final ScriptedModel model = rig.model;

    @Parameter
    Protocol protocol;

    @BeforeEach
    void chooseDialect() {
        rig.use(protocol);
    }
}
